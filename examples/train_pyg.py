"""Trains a small PyG network on an exported view, and writes its predictions for `learnergraph evaluate`.

    learnergraph export view --model MODEL --day 28 --out view
    python examples/train_pyg.py view predictions.csv
    learnergraph evaluate predictions.csv --model MODEL

It needs pandas, pyarrow, torch and torch_geometric. docs/exporting.md describes the tables.
"""

import argparse
from pathlib import Path

import pandas as pd
import torch
from torch_geometric.data import Data
from torch_geometric.nn import SAGEConv

EPOCHS = 200
WIDTH = 32


def load(folder: Path) -> tuple[Data, pd.DataFrame, list[str]]:
    nodes = pd.read_parquet(folder / "nodes.parquet").set_index("node")
    edges = pd.read_parquet(folder / "edges.parquet")
    # A course or a resource has no features, and a column may belong to one type of node.
    features = pd.read_parquet(folder / "features.parquet").set_index("node").reindex(nodes.index).fillna(0)

    classes = sorted(nodes.label.dropna().unique())
    labels = pd.Categorical(nodes.label, classes).codes
    graph = Data(
        x=torch.tensor(features.to_numpy("float32")),
        edge_index=torch.tensor(edges[["source", "target"]].to_numpy("int64").T),
        y=torch.tensor(labels, dtype=torch.long),
    )
    for part in ["training", "validation"]:
        graph[f"{part}_mask"] = torch.tensor(nodes.split.eq(part).to_numpy(bool, na_value=False) & (labels >= 0))
    return graph, nodes, classes


class Network(torch.nn.Module):
    def __init__(self, inputs: int, classes: int):
        super().__init__()
        self.first = SAGEConv(inputs, WIDTH)
        self.second = SAGEConv(WIDTH, classes)
        self.drop = torch.nn.Dropout(0.5)

    def forward(self, graph: Data) -> torch.Tensor:
        return self.second(self.drop(self.first(graph.x, graph.edge_index).relu()), graph.edge_index)


def train(graph: Data, classes: int) -> torch.Tensor:
    """Returns every node's probabilities at the epoch that was best on the validation set."""
    network = Network(graph.num_features, classes)
    optimizer = torch.optim.AdamW(network.parameters(), lr=0.005, weight_decay=0.01)
    best_loss, best = float("inf"), None
    for _ in range(EPOCHS):
        optimizer.zero_grad()
        loss_on(network.train()(graph), graph, graph.training_mask).backward()
        optimizer.step()
        with torch.no_grad():
            logits = network.eval()(graph)
            loss = loss_on(logits, graph, graph.validation_mask)
        if best is None or loss < best_loss:
            best_loss, best = loss, logits
    return best.softmax(1)


def loss_on(logits: torch.Tensor, graph: Data, mask: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.cross_entropy(logits[mask], graph.y[mask])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("view", type=Path, help="the folder that `learnergraph export view` wrote")
    parser.add_argument("out", type=Path, help="the CSV file to write")
    arguments = parser.parse_args()

    torch.manual_seed(1)
    graph, nodes, classes = load(arguments.view)
    print(graph)
    probabilities = pd.DataFrame(train(graph, len(classes)).numpy(), nodes.index, [f"p_{name}" for name in classes])

    tested = nodes[nodes.split == "test"].sort_values("stored").drop_duplicates(["learner", "course", "day"])
    tested[["learner", "course", "day"]].join(probabilities).to_csv(arguments.out, index=False)
    print(f"Wrote {len(tested)} predictions to {arguments.out}")


if __name__ == "__main__":
    main()
