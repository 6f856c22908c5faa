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
