import type { Architecture } from "../model-config.ts";
import type { Weights } from "../weights.ts";
import type { Graph } from "./graph.ts";
import type { Linear } from "./linear.ts";

/** What it takes to write a part of a model as a graph. */
export class Workbench<Config extends Architecture> {
  protected readonly graph: Graph;
  protected readonly linear: Linear;
  protected readonly weights: Weights;
  protected readonly config: Config;

  constructor(graph: Graph, linear: Linear, weights: Weights, config: Config) {
    this.graph = graph;
    this.linear = linear;
    this.weights = weights;
    this.config = config;
  }
}
