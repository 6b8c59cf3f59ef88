// The editor's page.
import type { EditorProps } from '../editor';
import { ReliefView } from '../relief/view';
import { Dialogs } from './dialogs';
import { MapArea } from './map-area';
import { SidePanel } from './side-panel';
import { StatusBar } from './status-bar';
import { ToolPanel, ToolRail } from './tool-panel';
import { TopBar } from './top-bar';
import { Notice, WorldTrouble } from './trouble';

export function Workspace({ editor }: EditorProps) {
  const isIn3d = editor.isIn3d.value;
  return (
    <div class="workspace">
      <TopBar editor={editor} />
      <div class="middle" inert={isIn3d}>
        <ToolRail editor={editor} />
        <main class="stage">
          <MapArea editor={editor} />
          <ToolPanel editor={editor} />
        </main>
        <SidePanel editor={editor} />
      </div>
      {isIn3d && <ReliefView editor={editor} />}
      <StatusBar editor={editor} />
      <WorldTrouble world={editor.world} />
      <Notice />
      <Dialogs editor={editor} />
    </div>
  );
}
