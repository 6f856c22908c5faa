/* global process */
import { defineConfig } from '@playwright/test';

// browser_test.go starts the servers. The limits are for a loaded machine.
export default defineConfig({
  workers: 1,
  reporter: 'list',
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: { actionTimeout: 90_000, launchOptions: { executablePath: process.env.CHROMIUM } },
});
