import { useViewer } from '../../api/hooks.js';
import type { ConsoleLine } from '../../api/routes.js';
import { listed, t } from '../../language.js';
import { Download } from '../../parts/download.js';
import { Icon } from '../../parts/icon.js';
import { reasonFor } from '../../parts/states.js';
import { Message, Text, Why } from '../../parts/text.js';
import { timeOf } from '../../time.js';
import { Unreadable } from './attachments.js';
import { draftOf } from './draft.js';
import { deliver, discard, type Unsent } from './unsent.js';

const SENT_FILE = 'GET /console/chat/{id}/file';
const ATTACHED_FILE = 'GET /console/chat/{id}/attachments/{index}';

export function Bubble({ line }: { line: ConsoleLine }) {
  const { id, from, at } = line;
  const { name } = useViewer();
  return (
    <div className={`line ${from}`}>
      <span className="unseen">{from === 'person' ? t.chat.you() : name}</span>
      {from === 'person' ? <Written line={line} /> : <Said line={line} />}
      <div className="meta">
        <time dateTime={at}>{timeOf(at)}</time>
        {from === 'employee' && <Why id={id} />}
      </div>
    </div>
  );
}

function Written({ line: { id, text, files = [] } }: { line: ConsoleLine }) {
  return (
    <>
      {files.map((name, index) => (
        <Download
          key={index}
          name={name}
          route={ATTACHED_FILE}
          params={{ id, index: String(index) }}
        />
      ))}
      <Words text={text} />
    </>
  );
}

function Said({ line: { id, text, files: [name] = [] } }: { line: ConsoleLine }) {
  if (name !== undefined) return <Download name={name} route={SENT_FILE} params={{ id }} />;
  return (
    <p>
      <Message>{text}</Message>
    </p>
  );
}

function Words({ text }: { text: string }) {
  if (text === '') return null;
  return (
    <p>
      <Text>{text}</Text>
    </p>
  );
}

export function UnsentBubble({ message }: { message: Unsent }) {
  const { text, fileNames, isSending } = message;
  return (
    <div className="line person unsent">
      <span className="unseen">{t.chat.you()}</span>
      {fileNames.map((name, index) => (
        <p key={index} className="file">
          <Icon name="attach" />
          <span>{name}</span>
        </p>
      ))}
      <Words text={text} />
      {isSending ? <div className="meta">{t.chat.sending()}</div> : <Failed message={message} />}
    </div>
  );
}

function Failed({ message }: { message: Unsent }) {
  const viewer = useViewer();
  const { id, text, files, fileNames, error } = message;
  const hasFiles = files.length === fileNames.length;
  const edit = () => {
    const draft = draftOf(viewer);
    draft.text.set(`${text}\n${draft.text.get()}`.trim());
    draft.files.set([...files, ...draft.files.get()]);
    discard(viewer, id);
  };
  return (
    <>
      <div className="hint bad" role="alert">
        {/* With no error, it was sent before a reload, or is on its way from another tab. */}
        <strong>{error === undefined ? t.chat.notConfirmed() : t.chat.notSent()}</strong>
        {error !== undefined && (
          <span>{error instanceof Unreadable ? error.message : reasonFor(error)}</span>
        )}
        {!hasFiles && <span>{t.files.attachAgain({ names: listed(fileNames) })}</span>}
      </div>
      <div className="buttons">
        {hasFiles && (
          <button onClick={() => void deliver(viewer, message)}>{t.common.tryAgain()}</button>
        )}
        <button className="subtle" onClick={edit}>
          {t.chat.edit()}
        </button>
        <button className="subtle" onClick={() => discard(viewer, id)}>
          {t.chat.discard()}
        </button>
      </div>
    </>
  );
}
