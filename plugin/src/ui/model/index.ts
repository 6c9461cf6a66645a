export { modelAction } from "./action";
export { chooseModel, chooseModelOnce } from "./choice";
export { askConsentOnce } from "./consent";
export { withModel, withRequests } from "./with-model";
