declare const process: { env: Record<string, string> };
declare const axe: typeof import('axe-core');
