// The player whom this tab last looked up: most likely the one on the phone, should a dispute follow.
import { tab } from "../shell/storage.js";

export function rememberCaller(player) {
  tab.set("caller", player);
}

export function callerAmong(players) {
  return players.find((player) => player === tab.get("caller"));
}
