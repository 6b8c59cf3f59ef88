// The page that opens without a world: those in the folder, and the making of a new one.
import { useEffect, useState } from 'preact/hooks';
import { requestJson, worldAddress, worldPath } from '../api/client';
import type { Catalogue } from '../api/types';
import logo from '../icon.svg';
import { complain } from '../state/notices';
import { text } from '../text';
import { LinkTrouble, Notice } from '../ui/trouble';
import { NewWorld } from './new-world';
import { Picture } from './picture';

interface Listed {
  name: string;
  modified: number;
}

const firstShown = 5;
const dates = new Intl.DateTimeFormat(text.locale, { dateStyle: 'medium', timeStyle: 'short' });

function Recent({ worlds }: { worlds: Listed[] }) {
  const [count, setCount] = useState(firstShown);
  return (
    <section aria-labelledby="recent">
      <div class="row">
        <h2 id="recent">{text.home.recent}</h2>
        {worlds.length > count && (
          <button class="quiet" onClick={() => setCount(Infinity)}>
            {text.home.showAll(worlds.length)}
          </button>
        )}
      </div>
      <div class="recent">
        {worlds.slice(0, count).map(({ name, modified }) => (
          <a key={name} class="tile" href={worldAddress(name)}>
            <Picture route={`${worldPath(name)}/thumbnail`} width={160} urgency={2} alt="" />
            <b>{name}</b>
            <span class="help">{dates.format(1000 * modified)}</span>
          </a>
        ))}
      </div>
    </section>
  );
}

export function Home({ catalogue }: { catalogue: Catalogue }) {
  const [worlds, setWorlds] = useState<Listed[]>();
  useEffect(() => {
    requestJson<Listed[]>('worlds').then(setWorlds, complain);
  }, []);
  return (
    <main class="home">
      <header class="row">
        <img src={logo} alt="" />
        <h1>{text.product}</h1>
        <span class="help">{text.motto}</span>
      </header>
      {worlds && worlds.length > 0 && <Recent worlds={worlds} />}
      {worlds && <NewWorld catalogue={catalogue} taken={worlds.map(({ name }) => name)} />}
      <footer class="row help">
        <span class="grow">{text.home.folder(catalogue.folder)}</span>
        <span>
          {text.product} {catalogue.version}
        </span>
        <a href="/licences.txt">{text.home.licences}</a>
      </footer>
      <LinkTrouble />
      <Notice />
    </main>
  );
}
