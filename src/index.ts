// The library. What is exported here keeps working in every later release; the rest is internal.

export type { WorkflowEvent } from "./calls/events.ts";
export { InputError } from "./model/errors.ts";
export type { CaseReport, FindingReport, PassReport, Report } from "./report/report.ts";
export { type AuditOptions, type AuditResult, audit } from "./workflows/audit/audit.ts";
export {
  type CalibrateOptions,
  type CalibrateResult,
  calibrate,
} from "./workflows/calibrate/calibrate.ts";
export { type InjectOptions, type InjectResult, inject } from "./workflows/inject/inject.ts";
export { type LabelOptions, type LabelResult, label } from "./workflows/label/label.ts";
export { type StatusOptions, status } from "./workflows/status.ts";
