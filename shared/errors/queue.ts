import type { Catalogue } from "./entry.ts";

/** Sharing a batch among machines. Only the command line reaches it. */
export const QUEUE_ERRORS = {
  cannotReachQueue: { kind: "unavailable", terminal: "cannot reach {server}: {cause:error}" },
  malformedMessage: { kind: "usage", terminal: "{what} is malformed or from another version: {detail}" },
  notJournal: { terminal: "it is not a batch's journal" },
  notModelName: { terminal: "it is not the name of a model" },
  notWorkingFolder: { terminal: "it is not a batch's working folder" },
  otherModels: { kind: "unavailable", terminal: "the worker's models are not those that the batch was started with" },
  outsideRoots: { terminal: "it is not under the folders that the worker was started with" },
  queueUrl: { kind: "usage", terminal: "--queue takes a URL such as redis://host:6379" },
  workerRefused: { kind: "usage", terminal: "the worker refused {path}: {cause:error}" },
  workerWithoutFolders: { kind: "usage", terminal: "name the folders under which the worker may read and write" },
  workersLost: { kind: "limit", terminal: "more than {most} workers were lost with it" },
} as const satisfies Catalogue;
