// A row of buttons, of which one is pressed.
import type { ComponentChildren } from "preact";

interface ToolbarProps<Tool> {
  title: string;
  tools: Tool[];
  chosen: Tool;
  onChoose: (tool: Tool) => void;
  show?: (tool: Tool) => ComponentChildren;
}

export function Toolbar<Tool extends string>({
  title,
  tools,
  chosen,
  onChoose,
  show = (tool) => tool,
}: ToolbarProps<Tool>) {
  return (
    <div class="setup-tools" role="group" aria-label={title}>
      {tools.map((tool) => (
        <button
          key={tool}
          type="button"
          aria-pressed={tool === chosen}
          onClick={() => onChoose(tool)}
        >
          {show(tool)}
        </button>
      ))}
    </div>
  );
}
