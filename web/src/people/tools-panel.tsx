// The options of the border brush, and the answer of the travel tool.
import { Footprints, ChessKnight, Sailboat } from 'lucide-preact';
import { allMeans } from '../api/types';
import type { EditorProps } from '../editor';
import { mostFound } from '../state/items';
import { complain } from '../state/notices';
import { text } from '../text';
import { TextBox } from '../ui/controls';
import { titleOf, useFound } from '../ui/found';
import { Pick, Row } from '../ui/item-field';
import { SizeSlider } from '../ui/size-slider';
import { ToolGrid } from '../ui/tool-grid';
import { distance } from '../units';
import { isRealm } from './claim';

const icons = { foot: Footprints, mounted: ChessKnight, ship: Sailboat };

function Borders({ editor }: EditorProps) {
  const { claim, objects } = editor;
  const owner = claim.owner.value;
  const found = useFound(editor, { search: 'realm', limit: mostFound })?.objects.filter(isRealm);
  const realms = (found ?? []).toSorted((a, b) => titleOf(a).localeCompare(titleOf(b)));
  const all = owner && !realms.some(({ id }) => id === owner.id) ? [owner, ...realms] : realms;
  return (
    <>
      <p class="help">{found && all.length === 0 ? text.borders.none : text.borders.about}</p>
      <div class="settings">
        <Pick
          label={text.borders.owner}
          value={owner?.id}
          options={[
            ['', text.borders.whereItStarts],
            ...all.map((region) => [region.id, titleOf(region)] as const),
          ]}
          onChange={(id) => objects.choose(all.filter((region) => region.id === id))}
        />
      </div>
      <SizeSlider editor={editor} />
    </>
  );
}

function Travel({ editor: { travel } }: EditorProps) {
  const ends = travel.ends.value;
  const journeys = travel.journeys.value;
  return (
    <>
      <div class="settings">
        {([0, 1] as const).map((index) => (
          <Row key={index} label={text.travel.ends[index]} for={`travel-end-${index}`}>
            <TextBox
              id={`travel-end-${index}`}
              value={ends[index]?.name ?? ''}
              placeholder={ends[index] ? text.travel.point : text.travel.prompt}
              onChange={(name) => travel.name(index, name.trim()).catch(complain)}
            />
          </Row>
        ))}
      </div>
      {!journeys && (
        <p class="help">{ends[0] && ends[1] ? text.common.working : text.travel.about}</p>
      )}
      {journeys && (
        <ul class="list journeys" aria-label={text.travel.times}>
          {allMeans.map((means) => {
            const [journey, Icon] = [journeys[means], icons[means]];
            return (
              <li key={means}>
                <button
                  disabled={!journey}
                  aria-pressed={means === travel.means.value}
                  onClick={() => (travel.wanted.value = means)}
                >
                  <Icon />
                  <span class="grow">{text.travel.means[means]}</span>
                  <b>{journey ? text.travel.days(journey.days) : text.travel.noWay}</b>
                  {journey && <span class="help">{distance(1000 * journey.km)}</span>}
                </button>
              </li>
            );
          })}
        </ul>
      )}
    </>
  );
}

export function PeopleTools({ editor }: EditorProps) {
  const { toolbox } = editor;
  return (
    <>
      <ToolGrid editor={editor} />
      {toolbox.name.value === 'claim' ? <Borders editor={editor} /> : <Travel editor={editor} />}
    </>
  );
}
