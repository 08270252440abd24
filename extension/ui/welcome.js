import { SENSITIVITIES } from "../shared/settings.js";
import { BUILT_IN_SITES } from "../shared/sites.js";
import { choiceCard, lockable } from "./controls.js";
import { byId } from "./dom.js";
import { SENSITIVITY_NAMES } from "./labels.js";
import { mountParentPanel } from "./parent/panel.js";
import { renderPreview } from "./preview.js";
import { serverNotice } from "./server-notice.js";
import { save, start, watch } from "./state.js";

/** @import {Sensitivity} from "../shared/settings.js" */

const DESCRIPTIONS = {
  lenient: "Only clear cases. The fewest false alarms.",
  balanced: "Most abuse, with few false alarms. The default.",
  strict: "Borderline posts too. More false alarms.",
};

/** @param {Sensitivity} sensitivity */
function choice(sensitivity) {
  const choose = () => save({ hate: { sensitivity }, offensive: { sensitivity } });
  const { radio, element } = choiceCard(SENSITIVITY_NAMES[sensitivity], [DESCRIPTIONS[sensitivity]], choose);
  watch(({ settings: { hate, offensive } }) => {
    radio.checked = hate.sensitivity === sensitivity && offensive.sensitivity === sensitivity;
  });
  return element;
}

byId("server").append(serverNotice());
byId("sensitivity").append(lockable(...SENSITIVITIES.map(choice)));
byId("sites").append(new Intl.ListFormat("en-GB").format([...BUILT_IN_SITES.values()].map(({ name }) => name)));
watch(({ locked }) => {
  byId("preview").hidden = locked;
  void renderPreview(byId("preview"));
});
mountParentPanel(byId("parent"));
void start();
