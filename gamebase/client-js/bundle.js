// Writes gamebase.js from src/, or with --check fails if that file is out of date. The bundle is committed so that
// building and running the server needs no Node.
import { readFile, writeFile } from 'node:fs/promises';
import { rollup } from 'rollup';

const BANNER = `/**
 * The Gamebase client for browsers and Node. It speaks reliable mode: it reconnects by itself, has each input applied
 * once and in order, and keeps the lobby's state and the game's view current.
 *
 * This file is generated from src/ by \`npm run bundle\`, so that a page can import it without a bundler.
 *
 * @module
 */
`;

const build = await rollup({
  input: 'src/gamebase.js',
  treeshake: false,
  onwarn(warning) {
    throw new Error(warning.message);
  },
});
// Rollup leaves out a module that holds nothing but comments.
const types = (await readFile('src/types.js', 'utf8')).replace('export {};\n', '');
const { output } = await build.generate({ format: 'es', banner: `${BANNER}\n${types}` });
// Every type is in the one file now, and the modules that these comments name are not beside it.
const code = output[0].code.replace(/^\/\*\* @import .*\n+/gm, '');

if (!process.argv.includes('--check')) {
  await writeFile('gamebase.js', code);
} else if (code !== (await readFile('gamebase.js', 'utf8'))) {
  console.error('gamebase.js is out of date: run `npm run bundle` in gamebase/client-js');
  process.exitCode = 1;
}
