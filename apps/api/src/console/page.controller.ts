import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Controller, Get, Header, Param, Res, StreamableFile } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { entryOf } from '@onduty/kernel';
import { Problem } from '@onduty/service';

const BUILD = new URL('../../../console/dist/', import.meta.url);

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** A name as the build gives them, and so never a path. */
const ASSET_NAME = /^[\w-]{1,100}\.\w+$/;
const ASSET_TYPES = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** The page routes by its fragment, so it needs no catch-all that would hide the API's 404s. */
@ApiExcludeController()
@Controller()
export class PageController {
  @Get()
  @Header('content-security-policy', CONTENT_SECURITY_POLICY)
  @Header('referrer-policy', 'no-referrer')
  @Header('cross-origin-opener-policy', 'same-origin')
  @Header('x-content-type-options', 'nosniff')
  @Header('cache-control', 'no-cache')
  async page(): Promise<StreamableFile> {
    const page = await built('index.html');
    if (!page) throw new Problem(404, 'The console is not built. Run "npm run build"');
    return new StreamableFile(page, { type: 'text/html; charset=utf-8' });
  }

  @Get('assets/:name')
  @Header('x-content-type-options', 'nosniff')
  async asset(
    @Param('name') name: string,
    @Res({ passthrough: true }) reply: { header(name: string, value: string): unknown },
  ): Promise<StreamableFile> {
    const type = ASSET_NAME.test(name) ? entryOf(ASSET_TYPES, extname(name)) : undefined;
    const asset = type === undefined ? undefined : await built(`assets/${name}`);
    if (!asset) throw new Problem(404, 'The console has no such file');
    // Only now, since during an upgrade the next replica may have a file that this one lacks.
    reply.header('cache-control', 'public, max-age=31536000, immutable');
    return new StreamableFile(asset, { type });
  }
}

async function built(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(new URL(path, BUILD));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
