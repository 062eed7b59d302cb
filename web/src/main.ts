import { Analyse } from "./analyse";
import { Board } from "./board";
import { Chip } from "./chip";
import { Connection } from "./connection";
import { part } from "./dom";
import { Play } from "./play";
import type { View } from "./view";
import { Watch } from "./watch";

const server = new Connection((trouble) => part("trouble").textContent === trouble || (part("trouble").textContent = trouble));
const board = new Board(server);
await new Promise((resolve) => server.offers.addEventListener("change", resolve));

const page = { board, server };
const analyse = new Analyse(page);
const play = new Play(page, (pgn) => analyse.open(pgn));
const views = new Map<string, View>([["play", play], ["analyse", analyse], ["chip", new Chip(page)], ["watch", new Watch(page)]]);
let current: View | undefined;

function route(): void {
  const [wanted = "", query] = location.hash.slice(1).split("?");
  const name = views.has(wanted) ? wanted : "play";
  current?.leave();
  void server.ask("stop", {});
  document.body.dataset.view = name;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  current = views.get(name);
  current?.enter(new URLSearchParams(query));
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select, dialog *");
  const act = current?.keys[event.key];
  if (!act || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
route();
