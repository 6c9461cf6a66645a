export { modelAction } from "./action";
export { modelAccess, withModel } from "./with-model";
