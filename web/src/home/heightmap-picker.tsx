import { useEffect, useState } from 'preact/hooks';
import { requestJson } from '../api/client';
import type { Upload } from '../api/types';
import { sentenceOf, text } from '../text';
import { Choice, FileButton, TextField } from '../ui/controls';

const extensions = '.png,.jpg,.jpeg,.tif,.tiff,.asc,.hgt,.r16,.raw';

export function HeightmapPicker({ onRead }: { onRead: (upload: Upload | undefined) => void }) {
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState('');
  const [rawSize, setRawSize] = useState('');
  const [report, setReport] = useState({ words: text.home.heightFormats, isError: false });
  const isRaw = /\.(r16|raw)$/i.test(file?.name ?? '');

  useEffect(() => {
    if (!file) return undefined;
    const control = new AbortController();
    const size = isRaw && rawSize ? rawSize.replace(/\s*[×x]\s*/i, 'x') : undefined;
    const query = { name: file.name, encoding: encoding || undefined, raw_size: size };
    onRead(undefined);
    setReport({ words: text.common.working, isError: false });
    requestJson<Upload>('heightmaps', {
      method: 'POST',
      query,
      body: file,
      signal: control.signal,
    }).then(
      (upload) => {
        setReport({
          words: text.home.heightsRead(file.name, upload.columns, upload.rows),
          isError: false,
        });
        onRead(upload);
      },
      (error: unknown) => {
        if (!control.signal.aborted) setReport({ words: sentenceOf(error), isError: true });
      },
    );
    return () => control.abort();
  }, [file, encoding, rawSize]);

  return (
    <>
      <FileButton label={text.home.chooseHeights} accept={extensions} onFile={setFile} />
      <p class={report.isError ? 'error' : 'help'} role="status">
        {report.words}
      </p>
      {file && (
        <Choice
          label={text.home.encoding}
          value={encoding}
          options={Object.entries(text.home.encodings)}
          onChange={setEncoding}
        />
      )}
      {isRaw && <TextField label={text.home.rawSize} value={rawSize} onChange={setRawSize} />}
    </>
  );
}
