try {
  if (process.argv.slice(2).join(' ') === 'mcp') {
    // An agent starts it in any repository, whose `.env` must not say where the token goes.
    await (await import('./commands/mcp.js')).mcp();
  } else {
    (await import('./env-file.js')).loadEnvFile();
    await (await import('./program.js')).createProgram().parseAsync();
  }
} catch (error) {
  (await import('./exit.js')).failWith(error);
}
// A pipe takes a long output in its own time, and exiting would cut it short.
process.stdout.write('', () => process.exit());
