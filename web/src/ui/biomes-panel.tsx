import { Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { requestJson } from '../api/client';
import type { Biome, StoredMark } from '../api/types';
import type { EditorProps } from '../editor';
import { capitalised, nameOf, phrase, text } from '../text';
import { BiomeDialog, blankBiome } from './biome-dialog';
import { Section } from './controls';

export function BiomesPanel({ editor: { world, catalogue } }: EditorProps) {
  const { biomes } = world.state.value;
  const builtIn = catalogue.biomes;
  /** The place in the table of the one being edited. One past the end is a new one. */
  const [edited, setEdited] = useState<number | null>(null);
  const isOwn = (biome: Biome, i: number) => JSON.stringify(biome) !== JSON.stringify(builtIn[i]);

  /** The world keeps only what differs from the built-in table. Strokes follow a biome's name. */
  const replace = async (place: number, biome: Biome | undefined, signal: AbortSignal) => {
    const table = biomes.toSpliced(place, 1, ...(biome ? [biome] : []));
    const oldName = biomes[place]?.name;
    await world.outbox.drained();
    const isRenamed = oldName !== undefined && oldName !== biome?.name;
    const marks = isRenamed ? await requestJson<StoredMark[]>(`${world.path}/marks`) : [];
    const strokes = marks
      .filter((mark) => mark.biome === oldName)
      .map(({ id }) => (biome ? { op: 'update', id, biome: biome.name } : { op: 'delete', id }));
    signal.throwIfAborted();
    return world.edit({ op: 'biomes', biomes: table.filter(isOwn) }, ...strokes);
  };

  const section = (id: string, title: string, holds: (biome: Biome, i: number) => boolean) =>
    biomes.some(holds) && (
      <Section id={`biomes.${id}`} title={title} count={biomes.filter(holds).length}>
        <ul class="list">
          {biomes.map(
            (biome, i) =>
              holds(biome, i) && (
                <li key={biome.name}>
                  <button onClick={() => setEdited(i)}>
                    <span class="swatch" style={{ background: biome.colour }} />
                    <span>{capitalised(phrase(biome.name))}</span>
                    {i < builtIn.length && isOwn(biome, i) && (
                      <span class="count">{text.biomes.changed}</span>
                    )}
                  </button>
                </li>
              ),
          )}
        </ul>
      </Section>
    );

  return (
    <>
      <button onClick={() => setEdited(biomes.length)}>
        <Plus />
        {text.biomes.add}
      </button>
      {section('own', text.biomes.own, (_, i) => i >= builtIn.length)}
      {['land', 'seabed'].map((place) =>
        section(place, nameOf(place), (biome, i) => i < builtIn.length && biome.place === place),
      )}
      {edited !== null && (
        <BiomeDialog
          first={biomes[edited] ?? blankBiome}
          builtIn={builtIn[edited]}
          otherNames={biomes.toSpliced(edited, 1).map(({ name }) => name.toLowerCase())}
          onSave={(biome, signal) => replace(edited, biome, signal)}
          onClose={() => setEdited(null)}
        />
      )}
    </>
  );
}
