// Any part of the settings as a form: values, groups and lists, to any depth.
import { SettingRole } from "@muster/settings_schema_pb";
import { Control, helpOf, SettingField } from "./controls";
import type { Editing } from "./editing";
import { faultWithin } from "./fault";
import { FaultNote } from "./fault-notes";
import { ListEditor } from "./list-editor";
import { isGroup, isList, isPlain, type Located, settingsInGroup, shownCells } from "./schema";
import { valueAt } from "./toml";

interface Manner {
  /** The name of the row that they are in, if any. */
  within?: string;
  /** Leaves out the help. */
  terse?: boolean;
}

/** One row of a list. */
export function RowEditor({
  list,
  index,
  ...rest
}: Editing & Manner & { list: Located; index: number }) {
  return (
    <>
      <SettingsEditor {...rest} items={shownCells(list, index)} />
      <FaultNote fault={rest.fault} path={[...list.path, index]} />
    </>
  );
}

/** Settings that go together. If one of them is a switch, it hides the rest while it is off and none is refused. */
function GroupEditor({ editing, group, ...manner }: Manner & { editing: Editing; group: Located }) {
  const { title } = group.setting;
  const items = settingsInGroup(group);
  const toggle = items.find(({ setting }) => setting.role === SettingRole.SWITCH);
  const on =
    !toggle || valueAt(editing.settings, toggle.path) || faultWithin(editing.fault, group.path);
  return (
    <div class="setup-group" role="group" aria-label={title}>
      {toggle ? (
        <label class="check">
          <Control editing={editing} item={toggle} />
          {title}
        </label>
      ) : (
        <p>
          <b>{title}</b> <span class="field-help">{helpOf(group.setting)}</span>
        </p>
      )}
      <FaultNote fault={editing.fault} path={group.path} />
      {on && (
        <SettingsEditor {...editing} {...manner} items={items.filter((item) => item !== toggle)} />
      )}
    </div>
  );
}

/** The single values first, then those that go together, and then the lists. */
export function SettingsEditor({
  items,
  within,
  terse,
  underTitle,
  ...editing
}: Editing & Manner & { items: Located[]; underTitle?: boolean }) {
  const only = (is: typeof isPlain) => items.filter(({ setting }) => is(setting));
  return (
    <>
      <div class="setup-fields">
        {only(isPlain).map((item) => (
          <SettingField key={item.setting.key} {...{ editing, item, within, terse }} />
        ))}
      </div>
      {only(isGroup).map((group) => (
        <GroupEditor key={group.setting.key} {...{ editing, group, within, terse }} />
      ))}
      {only(isList).map((list) => (
        <ListEditor
          key={list.setting.key}
          {...{ editing, list, within }}
          untitled={underTitle && items.length === 1}
          fieldsOf={(row) => <RowEditor {...editing} {...row} list={list} />}
        />
      ))}
    </>
  );
}
