import { render } from 'preact';
import { folderId, link, requestJson, takeToken } from './api/client';
import { sleep } from './api/timing';
import type { Catalogue } from './api/types';
import { Editor } from './editor';
import { Home } from './home/home';
import { listenForKeys } from './keys';
import { World } from './state/world';
import './styles/index.css';
import { sentenceOf, text } from './text';
import { LinkTrouble } from './ui/trouble';
import { Workspace } from './ui/workspace';

async function start(): Promise<void> {
  const catalogue = await requestJson<Catalogue>('catalogue');
  folderId.value = catalogue.folder_id;
  const name = new URLSearchParams(location.search).get('world');
  if (name === null) {
    render(<Home catalogue={catalogue} />, document.body);
    return;
  }
  const editor = new Editor(await World.open(name), catalogue);
  document.title = `${name} – ${text.product}`;
  listenForKeys(editor);
  render(<Workspace editor={editor} />, document.body);
}

function Stopped({ error }: { error: unknown }) {
  return (
    <main class="stopped">
      <h1>{text.trouble.title}</h1>
      {link.value === 'up' ? <p role="alert">{sentenceOf(error)}</p> : <LinkTrouble />}
      <a href="/">{text.trouble.home}</a>
    </main>
  );
}

async function startWhenLinked(): Promise<void> {
  for (;;) {
    const hasFailed = await start().catch((error: unknown) => {
      render(<Stopped error={error} />, document.body);
      return true;
    });
    if (!hasFailed || link.value === 'up') return;
    await sleep(1000);
  }
}

// The token leaves the address bar, so that a bookmark or a screenshot does not hold it.
if (takeToken(location.search)) {
  const address = new URL(location.href);
  address.searchParams.delete('token');
  history.replaceState(null, '', address);
}
document.documentElement.lang = text.locale;
void startWhenLinked();
