// The owner deletes a campaign, on a phone.
import assert from "node:assert/strict";
import { PHONE, test } from "./support/fixture";
import { button, see } from "./support/actions";

test("deleting asks first, and offers an archive", async (fixture) => {
  const { server } = fixture;
  await server.create("war", "--preset storm-of-chaos");
  await server.create("peace", "--preset storm-of-chaos");
  const page = await fixture.open(server.ownerLink, PHONE);
  const war = page.getByRole("listitem").filter({ hasText: "war" });
  await button(war, "Delete war…").click();
  const dialog = page.getByRole("dialog");
  await see(dialog, "with its 2 entries");
  await fixture.inspect(page, "deleting a campaign");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(dialog, "Download an archive").click(),
  ]);
  await see(dialog, "with its 4 entries");
  assert.match(await server.run("muster", "campaigns"), /war/);
  await button(dialog, "Delete it for good").click();
  await war.waitFor({ state: "detached" });
  assert.doesNotMatch(await server.run("muster", "campaigns"), /war/);
  assert.match(await server.run("muster", "import", await download.path()), /war-2/);
});
