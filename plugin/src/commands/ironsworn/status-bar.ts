import type { IronswornStatus } from "#core";
import type { Services } from "../../services";

const items = new WeakMap<Services, HTMLElement>();

/** The item stays hidden until a command finds a session under way, so that loading the plugin reads nothing. */
export function addStatusBar(services: Services, onClick: () => void): void {
  const item = services.plugin.addStatusBarItem();
  item.addClass("mod-clickable");
  item.setAttrs({ role: "button", "aria-label": "Roll", "data-tooltip-position": "top" });
  item.hide();
  services.plugin.registerDomEvent(item, "click", onClick);
  items.set(services, item);
}

export function showStatus(services: Services, status: IronswornStatus): void {
  const item = items.get(services);
  item?.toggle(status.openSession !== null);
  item?.setText(`${status.character ?? status.campaign} · session ${status.openSession} · ${meters(status)}`);
}

export function meters(status: IronswornStatus): string {
  const written = ({ name, value }: { name: string; value: number }) =>
    `${name} ${name === "momentum" && value > 0 ? "+" : ""}${value}`;
  return status.meters.map(written).join(" · ");
}
