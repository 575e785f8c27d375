import { useMutation } from '@tanstack/react-query';
import { send, type Route } from '../api/client.js';
import { useViewer } from '../api/hooks.js';
import { t } from '../language.js';
import { Icon } from './icon.js';
import { Failure } from './states.js';

/** Long enough for a browser to have begun saving. */
const URL_LIFE_MS = 60_000;

interface DownloadProps {
  name: string;
  route: Route;
  params: Record<string, string>;
}

/** A link could not carry the token. */
export function Download({ name, route, params }: DownloadProps) {
  const { access } = useViewer();
  const saving = useMutation({
    async mutationFn() {
      const bytes = await (await send(access, route, { params })).arrayBuffer();
      const link = document.createElement('a');
      link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
      link.download = name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
    },
  });
  return (
    <>
      <button
        className="file"
        aria-label={t.files.download({ name })}
        disabled={saving.isPending}
        onClick={() => saving.mutate()}
      >
        <Icon name="download" />
        <span>{name}</span>
      </button>
      {saving.error && <Failure error={saving.error} />}
    </>
  );
}
