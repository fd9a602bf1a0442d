// One's own name, preferences, devices and data.

/** @import { Devices, Export, GetCode } from "protocol" */
/** @import { Page } from "./frame.js" */
import { client } from "../net/client.js";
import { recall, remember } from "../net/storage.js";
import { dialog } from "../ui/dialogs.js";
import { button, fill, html, toast } from "../ui/dom.js";
import { applyPreferences } from "../ui/preferences.js";
import { choice, grid, panel, shareBox, textForm } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function accountPage(main, _, until) {
  /** @type {Devices} */
  const { devices } = await client.ask({ type: "devices" });
  const again = () => accountPage(main, _, until, new URLSearchParams());
  const shown = html("div", { class: "stack", "aria-live": "polite" });

  /** @type {(purpose: GetCode["purpose"], advice: string) => Promise<void>} */
  async function showCode(purpose, advice) {
    const { code } = await client.ask({ type: "code", purpose });
    fill(shown, html("p", {}, advice), shareBox("Your code", code));
  }
  /** @param {string} code */
  async function useCode(code) {
    await client.open(code);
    toast(`You are now playing as ${client.player?.name}.`);
    await again();
  }
  /** @param {string} device */
  const signOut = (device) => button("Sign out", () => client.ask({ type: "revoke", device }).then(again));

  drawPage(main, until, "Your account", [
    html(
      "div",
      { class: "panels two" },
      panel(
        "Name",
        textForm(
          "Your name",
          "Save",
          (name) => client.ask({ type: "rename", name }).then(() => toast("Saved.")),
          client.player?.name,
        ),
        html("p", {}, html("a", { href: `#/player/${client.player?.id}` }, "Your profile and history")),
      ),
      panel("Preferences", preferences()),
      panel(
        "Devices",
        html(
          "p",
          { class: "faint" },
          "There are no passwords. Link another device, or keep a recovery code in case this browser forgets you.",
        ),
        html(
          "div",
          { class: "row" },
          button("Link a device", () => showCode("link", "Enter this on the other device within ten minutes:")),
          button("Recovery code", () => showCode("recovery", "Write this down. It is shown only once:")),
        ),
        shown,
        textForm("A code from elsewhere", "Use it", useCode),
        grid(
          "Devices",
          ["Since", "Device"],
          devices.map((it) => [moment(it.created), it.current ? "This one" : signOut(it.device)]),
        ),
      ),
      panel(
        "Your data",
        html(
          "p",
          { class: "faint" },
          "If you delete your account, your runs stay without your name, so that others' standings still hold.",
        ),
        html("div", { class: "row" }, button("Export", exportData), button("Delete account", deleteAccount)),
      ),
    ),
  ]);
}

function preferences() {
  /** @type {(name: string, label: string, otherwise: boolean) => HTMLElement} */
  const tick = (name, label, otherwise) => {
    /** @type {HTMLInputElement} */
    const box = html("input", {
      type: "checkbox",
      checked: recall(name, otherwise),
      change: () => prefer(name, box.checked),
    });
    return html("label", { class: "tick" }, box, label);
  };
  const [theme, select] = choice(
    "Theme",
    [
      ["system", "As the system"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    recall("theme", "system"),
  );
  select.addEventListener("change", () => prefer("theme", select.value));
  return [
    tick("autoplay", "Play safe cards to the foundations", true),
    tick("fourColour", "Four-colour pack", false),
    theme,
  ];
}

/** @type {(name: string, value: unknown) => void} */
function prefer(name, value) {
  remember(name, value);
  applyPreferences();
}

async function exportData() {
  /** @type {Export} */
  let page = await client.ask({ type: "export" });
  const whole = { profile: page.profile, devices: page.devices, runs: page.runs };
  while (page.after) {
    page = await client.ask({ type: "export", after: page.after });
    whole.runs.push(...page.runs);
  }
  const href = URL.createObjectURL(new Blob([JSON.stringify(whole, null, 1)], { type: "application/json" }));
  html("a", { href, download: "kabal-export.json" }).click();
}

function deleteAccount() {
  /** @param {string} confirm */
  async function erase(confirm) {
    await client.ask({ type: "delete_account", confirm });
    client.forget();
    location.hash = "#/rules";
    toast("Your account has been deleted.");
  }
  return dialog("Delete your account?", textForm("This cannot be undone. Type your name", "Delete", erase), [], {
    dismiss: "Keep it",
  });
}
