import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const chromium =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);

export default defineConfig({
  testDir: 'tests',
  outputDir: '../build/browser-tests',
  workers: 1,
  reporter: 'list',
  forbidOnly: true,
  // Software WebGL is slow, so these only catch a hang.
  timeout: 180_000,

  use: {
    viewport: { width: 1100, height: 640 },
    actionTimeout: 45_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: chromium,
      args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
    },
  },
});
