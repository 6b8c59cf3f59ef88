import type { EditorProps } from '../editor';
import { nameOf } from '../text';
import type { ToolName } from '../tools/toolbox';
import { Glyph } from './glyphs';

interface Props extends EditorProps {
  helpOf?: (tool: ToolName) => string | undefined;
}

/** The tools of the group in hand. */
export function ToolGrid({ editor: { toolbox }, helpOf }: Props) {
  return (
    <div class="tool-grid">
      {toolbox.group.value.tools.map((tool) => (
        <button
          key={tool}
          aria-pressed={tool === toolbox.name.value}
          title={helpOf?.(tool)}
          onClick={() => toolbox.pick(tool)}
        >
          <Glyph tool={tool} />
          {nameOf(tool)}
        </button>
      ))}
    </div>
  );
}
