// The rows that reach a server of any kind. Each asks for `server` anew, since a sync may replace the settings.

import { SecretComponent, type Setting } from "obsidian";
import type { Services } from "../../services";
import { addError, saveOrTell, textRow, type Row, type Words } from "../rows";

/** The settings file is synced and shared, so no key may get into it by way of the address. */
const SECRET_IN_ADDRESS = /[@?#]/;

export function addressRow(
  services: Services,
  words: Words,
  server: () => { baseUrl: string },
  usual: () => Promise<string>,
): Row {
  const withoutSecret = (text: string) => text.replace(/^([a-z]+:\/\/)?[^/]*@/i, "$1").replace(/[?#@].*/, "");
  const binding = { get: () => server().baseUrl, set: (text: string) => (server().baseUrl = withoutSecret(text)) };
  return textRow(services, words, binding, ({ inputEl }, setting) => {
    const error = addError(setting);
    inputEl.setAttr("inputmode", "url");
    inputEl.addEventListener("input", () => {
      const holdsSecret = SECRET_IN_ADDRESS.test(inputEl.value);
      error.setText(holdsSecret ? "A password or key does not belong in the address, and is not saved." : "");
    });
    void usual().then((address) => (inputEl.placeholder = address));
  });
}

export function keyRow(services: Services, words: Words, server: () => { secretName: string }): Row {
  const render = (setting: Setting) =>
    void setting.addComponent((element) =>
      new SecretComponent(services.app, element).setValue(server().secretName).onChange((name) => {
        server().secretName = name || "";
        return saveOrTell(services);
      }),
    );
  return { ...words, render };
}
