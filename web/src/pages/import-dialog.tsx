// Brings in a table, GeoJSON or a whole map.
import { useState } from 'preact/hooks';
import { requestJson } from '../api/client';
import type { EditorProps } from '../editor';
import { keptReport } from '../state/report';
import { text } from '../text';
import { FileButton } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { Pick } from '../ui/item-field';

interface Answer {
  taken: string[];
  left: string[];
  is_whole: boolean;
}

export function ImportDialog({ editor, onClose }: EditorProps & { onClose: () => void }) {
  const { world } = editor;
  const words = text.importing;
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState<Record<string, string | undefined>>({});
  const optionOf = (key: string) => ({
    value: options[key],
    onChange: (value: unknown) =>
      setOptions({ ...options, [key]: (value ?? undefined) as string | undefined }),
  });

  const run = async (signal: AbortSignal) => {
    if (!file) throw new Error(words.noFile);
    await world.outbox.drained();
    signal.throwIfAborted(); // once it is sent, it is stored, and so must be reported
    const query = { ...options, name: file.name };
    const answer = await requestJson<Answer>(`${world.path}/imports`, {
      method: 'POST',
      query,
      body: file,
    });
    const sections = [
      { heading: words.taken, lines: answer.taken },
      { heading: words.left, lines: answer.left },
      { lines: [answer.is_whole ? words.replaced : words.added] },
    ];
    editor.report.value = keptReport({ title: words.done(file.name), sections });
    await world.sync();
  };

  const automatic = ['', text.common.automatic] as const;
  return (
    <Dialog title={words.title} submit={{ label: words.submit, run }} onClose={onClose}>
      <p>{words.about}</p>
      <div class="row">
        <FileButton
          label={words.choose}
          accept=".csv,.tsv,.txt,.json,.geojson,.gz"
          onFile={setFile}
        />
        <span>{file?.name}</span>
      </div>
      <div class="settings">
        <Pick
          label={words.coordinates}
          {...optionOf('coordinates')}
          options={[automatic, ...Object.entries(words.systems)]}
        />
        <Pick
          label={words.encoding}
          {...optionOf('encoding')}
          options={[
            ['', 'UTF-8'],
            ['windows-1252', 'Windows-1252'],
          ]}
          other="ISO-8859-2"
        />
        <Pick label={words.size} {...optionOf('size')} options={[automatic]} other="4000x2400km" />
      </div>
    </Dialog>
  );
}
