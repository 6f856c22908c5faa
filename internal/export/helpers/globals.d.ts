// What an exported test has in scope besides these helpers.
type Page = import('@playwright/test').Page;
type Locator = import('@playwright/test').Locator;
type Point = { x: number; y: number };
/** A locator, or a locator and its fallbacks. */
type Target = Locator | Locator[];
/** A measurement. Null means that it could not be read. */
type Value = string | number | boolean | null;
declare const expect: typeof import('@playwright/test').expect;
declare const Buffer: { from(text: string, encoding?: string): any };
declare const process: { env: Record<string, string | undefined> };
declare function installActions(): void;
// What the init scripts define in the page. __reproAct has the functions of repro's agent that the helpers call on it.
declare function __reproQuiet(horizonMs: number, limitMs: number): Promise<void>;
declare const __reproAct: Record<string, (...args: any[]) => any>;
