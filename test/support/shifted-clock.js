// Loaded into a process with --import, so that hours can pass between a kill and the next start.
const realNow = Date.now;
const shiftMs = Number(process.env.SHIFT_CLOCK_MS);
Date.now = () => realNow() + shiftMs;
