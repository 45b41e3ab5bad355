// What the tests of several people in one browser share.
import type { Page } from "playwright-core";
import { type Fixture } from "./fixture";

const TWO_COUNTRIES = `
system = "conquest"
seats = [{ id = "north", name = "the North" }, { id = "south", name = "the South" }]
[conquest]
countries = [{ id = "north", home = "0303" }, { id = "south", home = "0808" }]
hexes = [{ id = "0304", terrain = "farmland" }, { id = "0807", terrain = "hills" }]
armies = [{ name = "Wolves", seat = "north", points = 3000 }, { name = "Lions", seat = "south", points = 3000 }]`;

/** A campaign of hex conquest in its first turn, in which both sides owe sealed orders. */
export async function twoCountries({ server }: Fixture, name: string) {
  const muster = await server.create(name, `--file ${server.write("two.toml", TWO_COUNTRIES)}`);
  await muster("do begin-turn");
  return muster;
}

/** The name at the top of the page. */
export const who = (page: Page) => page.locator(".masthead-member");

export const tokenOf = (link: string) => new URL(link).hash.slice(1);
