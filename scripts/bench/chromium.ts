import { execaSync } from 'execa';
import { type Browser, chromium } from 'playwright-core';
import { UserError } from '../../src/domain/errors.ts';

export function launchChromium(): Promise<Browser> {
  const names = [process.env.CHROMIUM_PATH ?? [], 'chromium', 'chromium-browser', 'google-chrome'].flat();
  const executablePath = names
    .map((name) => execaSync('which', [name], { reject: false }).stdout)
    .find(Boolean);
  if (!executablePath)
    throw new UserError(
      'NOT_FOUND',
      'This needs Chromium. Install it (sudo apt install chromium), or set CHROMIUM_PATH.',
    );
  return chromium.launch({ executablePath, args: ['--disable-background-networking'] });
}
