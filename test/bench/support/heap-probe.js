// Preloaded with --expose-gc. On SIGUSR2 it prints what the process holds after a full collection.
process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  console.log(JSON.stringify({ heldBytes: heapUsed + arrayBuffers }));
});
