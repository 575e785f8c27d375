// Preloaded, this kills a command as soon as an erased copy has taken the log's place.
import { LogStore } from '@onduty/archive';

const { mark } = LogStore.prototype;
LogStore.prototype.mark = async function (unfinished) {
  await mark.call(this, unfinished);
  if (unfinished === undefined) process.kill(process.pid, 'SIGKILL');
};
