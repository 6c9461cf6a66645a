export { modelAction, readWithModel, restoreModelResult } from "./action";
export { chooseModel } from "./choice";
export { askConsentOnce } from "./consent";
export { withModel, withRequests } from "./with-model";
