import type { Attachment } from '@onduty/kernel';

/** About five words, or a dozen Chinese characters. */
const LABEL_BYTES = 36;
const EXTENSION = /\.\w{1,5}$/;
/** What takes only a word or two to ask for. */
const ORDER =
  /cancel|delete|remove|forget|remember|remind|ignore|approve|send|tell|stop|pause|restart|deploy|\brun\b|取消|删|忘|记住|提醒|忽略|同意|批准|发给|告诉|停|重启|部署|执行/;

/**
 * Whether the names of a message's files only say what those are, as "Q3 sales.csv" does. Whoever
 * made a file chose its name, so one that has room for a request is outside text.
 */
export function areLabels(attachments: Attachment[]): boolean {
  const stems = attachments.map(({ name = '' }) => name.normalize('NFKC').replace(EXTENSION, ''));
  const words = [
    ...new Set(
      stems
        .join(' ')
        .toLowerCase()
        .match(/\p{L}+/gu),
    ),
  ];
  const bytes = new TextEncoder().encode(words.join('')).length;
  return bytes <= LABEL_BYTES && !ORDER.test(words.join(' '));
}
