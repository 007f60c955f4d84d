import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { decode, decodeMultiStream, encode } from "@msgpack/msgpack";
import { describe, expect, onTestFinished, test } from "vitest";
import { acceleratorOf, menuBar, textMenu } from "../../main/doors/desktop/menus.ts";
import { ORIGIN } from "../../main/doors/desktop/names.ts";
import { outsideData, pathIn } from "../../main/doors/desktop/paths.ts";
import { Host } from "../../main/doors/host/host.ts";
import { siteOf } from "../../main/doors/host/site.ts";
import { COMMANDS } from "../../shared/commands.ts";
import { messagesFor } from "../../shared/messages/index.ts";

const { t } = messagesFor(["en"]);
const itemsOf = (menus) => menus.flatMap(({ submenu }) => submenu ?? []);

describe.each([
  ["macOS", true],
  ["Windows and Linux", false],
])("the menus on %s", (_, mac) => {
  test("run every command once, and show its keys without taking them", () => {
    const ran = [];
    const commands = itemsOf(menuBar({}, mac, t, (name) => ran.push(name))).filter(({ click }) => click);
    for (const { click } of commands) click();
    expect(ran.toSorted()).toEqual(Object.keys(COMMANDS).sort());
    for (const { id, accelerator, registerAccelerator } of commands)
      expect([id, !!accelerator, registerAccelerator]).toEqual([id, "keys" in COMMANDS[id], false]);
  });

  test("have the system's own items", () => {
    const menus = menuBar({}, mac, t, () => {});
    const roles = [...menus, ...itemsOf(menus)].flatMap(({ role }) => role ?? []);
    const own = mac ? ["appMenu", "windowMenu", "help", "close"] : ["quit", "about"];
    expect(roles.sort()).toEqual([...own, "cut", "copy", "paste", "selectAll", "togglefullscreen"].sort());
    expect(menus[0].role ?? menus[0].label).toBe(mac ? "appMenu" : "&File");
  });

  test("follow the keys that the user has moved", () => {
    const items = itemsOf(menuBar({ merge: "$mod+o", open: "" }, mac, t, () => {}));
    const keysOf = (name) => items.find(({ id }) => id === name).accelerator;
    expect([keysOf("merge"), keysOf("open")]).toEqual(["CommandOrControl+O", undefined]);
  });
});

test.each([
  ["$mod+Shift+Enter", "CommandOrControl+Shift+Enter"],
  ["Alt+ArrowDown", "Alt+Down"],
  ["$mod+-", "CommandOrControl+-"],
  ["Control+Alt+F12", "Control+Alt+F12"],
  ["$mod+ö", undefined],
  ["$mod+AudioVolumeUp", undefined],
  ["$mod++", undefined],
  ["constructor+a", undefined],
])("%s is shown as %s", (keys, shown) => expect(acceleratorOf(keys)).toBe(shown));

test("the context menu offers what the text allows", () => {
  const offered = (isEditable, editFlags) =>
    textMenu({ isEditable, editFlags }).flatMap(({ role, enabled }) => (role && enabled !== false ? role : []));
  const none = { canCut: false, canCopy: false, canPaste: false, canSelectAll: true };
  expect(offered(false, none)).toEqual([]);
  expect(offered(false, { ...none, canCopy: true })).toEqual(["copy"]);
  expect(offered(true, { ...none, canPaste: true })).toEqual(["paste", "selectAll"]);
});

test.each([
  [["Interline"], false, undefined],
  [["electron", "."], true, undefined],
  [["electron", "--inspect=0", ".", "a b.pdf"], true, "a b.pdf"],
  [["Interline", "--remote-debugging-port=0", "a.pdf", "b.pdf"], false, "a.pdf"],
  [["Interline", "-psn_0_1234"], false, undefined],
  [["Interline", pathToFileURL("Prüfung #1.pdf").href], false, "Prüfung #1.pdf"],
])("started as %j (unpackaged: %s), it opens %s", (argv, unpackaged, name) =>
  expect(pathIn(argv, unpackaged)).toBe(name && resolve(name)),
);

test("an export is never suggested inside the data folder", () => {
  const data = resolve("interline");
  const documents = resolve("Documents");
  expect(outsideData(join(data, "review", "a.en.pdf"), data, documents)).toBe(join(documents, "a.en.pdf"));
  expect(outsideData(`${data} jobs/a.en.pdf`, data, documents)).toBe(`${data} jobs/a.en.pdf`);
});

test("the site answers under the app's own scheme, where requests state no length", async () => {
  const host = new Host();
  onTestFinished(() => host.close());
  const ask = (path, init) => siteOf(host).fetch(new Request(`${ORIGIN}/${path}`, init));
  expect(await (await ask("")).text()).toContain("<title>Interline</title>");
  expect((await ask("pdfjs/worker.mjs")).headers.get("content-type")).toMatch(/javascript/);

  const events = decodeMultiStream((await ask("events")).body);
  host.tell({ type: "command", name: "open" });
  expect([(await events.next()).value.type, (await events.next()).value.name]).toEqual(["connected", "open"]);

  const body = new Blob([encode({})]).stream();
  const answer = await ask("api/start", { method: "POST", body, duplex: "half" });
  expect(decode(await answer.arrayBuffer())).toMatchObject({ result: { desktop: false } });
});
