// The rail of tool groups, and the options of the tool in hand.
import { ArrowLeftRight, LocateFixed, Trash2 } from 'lucide-preact';
import { isObjectKind } from '../api/items';
import type { StoredMark, Value } from '../api/types';
import type { EditorProps } from '../editor';
import { PeopleTools } from '../people/tools-panel';
import { nameOf, phrase, text } from '../text';
import { boundsOf, isPolygon } from '../tools/geometry';
import { groups, isSize } from '../tools/toolbox';
import { IconButton } from './controls';
import { Glyph } from './glyphs';
import { Inspector } from './inspector';
import { MarkField } from './mark-field';
import { MeasurePanel } from './measure-panel';
import { ObjectTools } from './object-tools';
import { SizeSlider } from './size-slider';
import { ToolGrid } from './tool-grid';
import { TracePanel } from './trace-panel';

export function ToolRail({ editor: { toolbox } }: EditorProps) {
  return (
    <nav class="rail" aria-label={text.tools.label}>
      {groups.map((group) => (
        <button
          key={group.name}
          title={`${text.groups[group.name]} (${group.key.toUpperCase()})`}
          aria-pressed={group === toolbox.group.value}
          onClick={() => toolbox.pickGroup(group)}
        >
          <Glyph tool={group.tools[0]} />
          {text.groups[group.name]}
        </button>
      ))}
    </nav>
  );
}

function ToolOptions({ editor }: EditorProps) {
  const { toolbox, world } = editor;
  const { fields = [], help = '' } = toolbox.tool.value ?? {};
  return (
    <>
      <ToolGrid editor={editor} helpOf={(tool) => phrase(toolbox.described(tool)?.help ?? '')} />
      <p class="help">{phrase(help)}</p>
      {fields.some(isSize) && <SizeSlider editor={editor} />}
      {fields
        .filter((field) => !isSize(field) && field.name !== 'variation')
        .map((field) => (
          <MarkField
            key={toolbox.name.value + field.name}
            field={field}
            live
            value={toolbox.valueOf(field)}
            usual={toolbox.usualValue(field)}
            biomes={world.state.value.biomes}
            mostSize={world.sideM}
            onChange={(value) => toolbox.setValue(field.name, value)}
          />
        ))}
    </>
  );
}

function FeatureOptions({ editor, mark }: EditorProps & { mark: StoredMark }) {
  const { toolbox, select, world } = editor;
  const runs = mark.points.length > 1 && !isPolygon(mark);
  return (
    <>
      <div class="row">
        <h2>{nameOf(mark.kind ?? '')}</h2>
        <IconButton
          icon={LocateFixed}
          label={text.tools.zoom}
          onClick={() => editor.showAround(boundsOf(mark))}
        />
        {runs && (
          <IconButton
            icon={ArrowLeftRight}
            label={text.tools.reverse}
            onClick={() => select.change({ points: mark.points.toReversed() }, mark)}
          />
        )}
        <IconButton icon={Trash2} label={text.common.remove} onClick={() => select.remove()} />
      </div>
      {toolbox.described(mark.kind)?.fields.map((field) => (
        <MarkField
          key={`${mark.id} ${field.name}`}
          field={field}
          value={mark[field.name] as Value}
          usual={field.default ?? (mark[field.name] as Value)}
          biomes={[]}
          mostSize={world.sideM}
          onChange={(value) => select.change({ [field.name]: value }, mark)}
        />
      ))}
    </>
  );
}

export function ToolPanel({ editor }: EditorProps) {
  const group = editor.toolbox.group.value.name;
  const mark = editor.select.chosen.value;
  const tool = editor.toolbox.name.value;
  const hasObjects = editor.objects.chosen.value.length > 0;
  if (group === 'crop' || (group === 'select' && !mark && !hasObjects)) return null;
  return (
    <section class={`tool-panel card stack ${group}`} aria-label={text.tools.options}>
      {group !== 'select' && <h2>{text.groups[group]}</h2>}
      {group === 'select' && mark && <FeatureOptions editor={editor} mark={mark} />}
      {group === 'select' && hasObjects && <Inspector editor={editor} />}
      {isObjectKind(tool) && <ObjectTools editor={editor} kind={tool} />}
      {group === 'people' && <PeopleTools editor={editor} />}
      {group === 'measure' && <MeasurePanel editor={editor} />}
      {group === 'trace' && <TracePanel editor={editor} />}
      {editor.toolbox.tool.value && <ToolOptions editor={editor} />}
    </section>
  );
}
