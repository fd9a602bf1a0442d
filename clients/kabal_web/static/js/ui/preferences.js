import { recall } from "../net/storage.js";

export function applyPreferences() {
  document.documentElement.dataset.theme = recall("theme", "system");
  document.documentElement.classList.toggle("four-colour", recall("fourColour", false));
}
