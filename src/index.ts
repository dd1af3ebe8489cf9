// What is exported here keeps working in every later release. Everything else is internal.

export { InputError } from "./model/errors.ts";
export type { CaseReport, FindingReport, PassReport, Report } from "./report/report.ts";
export { type CalibrateOptions, type CalibrateResult, calibrate } from "./workflows/calibrate.ts";
export type { WorkflowEvent } from "./workflows/events.ts";
export { type InjectOptions, type InjectResult, inject } from "./workflows/inject.ts";
export { type LabelOptions, type LabelResult, label } from "./workflows/label.ts";
export { type StatusOptions, status } from "./workflows/status.ts";
