import type { Employee, Received, Turn } from '@onduty/kernel';
import { personOf } from './identity.js';
import { messages } from './messages/index.js';

export function whoIs({ config }: Employee, { data }: Received, { speaker }: Turn): string {
  const { address, sender } = data;
  const say = messages[speaker.language].whoami;
  return [
    personOf(config, speaker.person) ? say.listed({ key: speaker.person }) : say.unlisted(),
    say.user({ channel: address.channel, id: sender.id }),
    ...(address.group ? [say.group({ id: address.conversation })] : []),
  ].join('\n');
}
