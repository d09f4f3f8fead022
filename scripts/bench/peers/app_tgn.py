"""APP-TGN, whole, in PyTorch: the network of src/models/app-tgn, layer for layer, on the same enrollments.

It takes every shortcut that ours does (only active nodes and edges are computed, and linear maps are applied on
the dictionary's side) and those that PyTorch offers: no padding, fused attention and a fused optimizer.

usage: app_tgn.py OULAD_FOLDER COURSE_PATTERN TARGET DAY|every EPOCHS
"""

import sys
import time

import numpy as np
import pandas as pd
import torch
import torch.nn.functional as F
from sklearn.cluster import KMeans
from torch import nn

from common import load_oulad, report

WINDOW, NODES, MEMORY, HIDDEN, CENTROIDS, HEADS, KEY, FUSION, BATCH = 6, 7, 32, 32, 300, 3, 100, 100, 128
# Room for the clicks before day 0, and for a window that starts before the first of them.
BEFORE = 36


def mlp(*widths):
    layers = [layer for sizes in zip(widths, widths[1:], strict=False) for layer in (nn.Linear(*sizes), nn.ReLU(True))]
    return nn.Sequential(*layers[:-1])


def staleness(idle_days):
    return 1 - torch.rsqrt(1 + (idle_days - 1) / 4)


class Data:
    """Everything that can be worked out before training, as enrollments x days x channels."""

    def __init__(self, folder, pattern, target, day):
        people, clicks = load_oulad(folder)
        people = people[(people.code_module + "-" + people.code_presentation).str.match(pattern)]
        if target == "FAIL":
            people = people[people.final_result != "Withdrawn"]
        clicks = clicks[clicks.row.isin(people.row)]
        course_end = np.maximum(
            people.module_presentation_length,
            people.row.map(clicks.groupby("row").date.max() + 1)
            .groupby([people.code_module, people.code_presentation])
            .transform("max"),
        )
        first = np.maximum(people.date_registration.fillna(-999) + 1, day or 1)
        last = np.minimum(people.date_unregistration.fillna(999), day or course_end)
        people = people[first <= last]
        self.first, self.last = (torch.tensor(days[people.index].to_numpy(int)) for days in (first, last))
        self.label = torch.tensor(people.final_result.isin(["Fail", "Withdrawn"]).to_numpy(int))

        clicks = clicks[clicks.row.isin(people.row) & (clicks.date < int(self.last.max()))]
        kinds = clicks.groupby("kind", observed=True).row.nunique().nlargest(NODES).index.astype(str)
        channel = kinds.get_indexer(clicks.kind) % (NODES + 1)
        counts = np.zeros((len(people), BEFORE + int(self.last.max()) + 2 * WINDOW, NODES + 1), "f4")
        np.add.at(counts, (people.row.searchsorted(clicks.row), clicks.date + BEFORE, channel), clicks.sum_click)
        counts = torch.from_numpy(counts)

        # Index d of `total` and `stale` describes what came before day d.
        today = torch.arange(counts.shape[1], dtype=torch.float32)[:, None]
        last_use = torch.where(counts > 0, today, -torch.inf).cummax(1).values.roll(1, 1)
        last_use[:, 0] = -torch.inf
        self.stale = staleness(today - last_use)
        self.total = (counts.cumsum(1) - counts).log1p_()
        self.daily = counts[..., :NODES].log1p()

        numbers = people[["num_of_prev_attempts", "studied_credits"]]
        columns = [pd.get_dummies(people.highest_education), (numbers - numbers.mean()) / numbers.std()]
        self.attributes = torch.tensor(pd.concat(columns, axis=1).to_numpy("f4"))
        sample = torch.randperm(len(people))[:4000]
        days = BEFORE + self.first[sample] + (torch.rand(len(sample)) * (self.last - self.first + 1)[sample]).long()
        seen = self.total[sample, days]
        self.total.sub_(seen.mean(0)).div_(seen.std(0))
        rows = torch.cat([self.attributes[sample], self.total[sample, days]], 1)
        self.dictionary = torch.tensor(KMeans(CENTROIDS, n_init=1, random_state=0).fit(rows).cluster_centers_).float()

    def batch(self, rows):
        """Lists each window's active nodes and edges, and the days to supervise, at a random offset."""
        first, last = self.first[rows], self.last[rows]
        offset = first + (torch.rand(len(rows)) * (last - first + 1).clamp(max=WINDOW)).long()
        starts = (offset + BEFORE) % WINDOW + WINDOW * torch.arange((int(last.max()) + BEFORE) // WINDOW)[:, None]
        ends = starts + WINDOW - BEFORE
        daily = self.daily[rows[:, None], starts[..., None] + torch.arange(WINDOW)].transpose(2, 3)
        used = ((daily > 0) & (ends <= last)[..., None, None]).float()
        shared = used @ used.transpose(2, 3)
        active = shared.diagonal(dim1=2, dim2=3) > 0

        window, learner, node = active.nonzero(as_tuple=True)
        stale = self.stale[rows[learner], starts[window, learner], node]
        events = torch.cat([daily[window, learner, node], stale[:, None]], 1)
        node_counts = active.flatten(1).sum(1).tolist()
        position = active.flatten(1).cumsum(1).view_as(active) - 1

        joined = shared > 0
        t, b, own, other = joined.nonzero(as_tuple=True)
        edge = joined.flatten(1).cumsum(1).view_as(joined) - 1
        edges = [
            position[t, b, own],
            position[t, b, other],
            edge[t, b, other, own],
            (shared[t, b, own, other] / shared.sum(3)[t, b, own])[:, None],
        ]
        edge_counts = joined.flatten(1).sum(1).tolist()
        steps = [(learner * NODES + node).split(node_counts), *(part.split(edge_counts) for part in edges)]

        t, b = ((ends >= offset) & (ends <= last)).nonzero(as_tuple=True)
        newest = (active.flatten().cumsum(0).view_as(active) * active).cummax(0).values
        row, day = rows[b], ends[t, b]
        features = torch.cat([self.attributes[row], self.total[row, day + BEFORE]], 1)
        clock = torch.cat([self.stale[row, day + BEFORE], torch.asinh(day / 100)[:, None]], 1)
        return (len(rows), events, node, node_counts, steps, newest[t, b], features, clock), self.label[row]


class Net(nn.Module):
    def __init__(self, dictionary):
        super().__init__()
        self.dictionary, features, local = dictionary, dictionary.shape[1], MEMORY + NODES + 2
        self.nodes, self.encode = nn.Embedding(NODES, MEMORY), nn.Linear(WINDOW + 1, MEMORY)
        self.own, self.other = nn.Linear(MEMORY, HIDDEN), nn.Linear(MEMORY, HIDDEN, bias=False)
        self.gate = mlp(HIDDEN, HIDDEN, 1)
        self.filter = nn.Linear(2 * MEMORY, MEMORY + 1)
        self.memory = nn.GRUCell(2 * MEMORY, MEMORY)
        self.queries, self.values = mlp(features, HIDDEN, HIDDEN, HEADS * KEY), nn.Linear(features, HEADS * KEY)
        self.keys = nn.Sequential(*mlp(features, HIDDEN, HIDDEN), nn.ReLU(True))
        self.keys_last = nn.Parameter(torch.empty(HEADS, KEY, HIDDEN))
        self.first, self.second, self.last = nn.Linear(KEY, HIDDEN), nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, FUSION)
        self.key, self.value = mlp(local, HIDDEN, HIDDEN, FUSION), nn.Linear(local, FUSION)
        self.classify = mlp(FUSION, HIDDEN, 2)
        for parameter in self.parameters():
            nn.init.normal_(parameter, std=0.1 if parameter.dim() > 1 else 0)

    def pooled_memory(self, size, events, node, node_counts, steps, readout):
        table, memories = torch.zeros(size * NODES, MEMORY), [torch.zeros(1, MEMORY)]
        events = (self.encode(events) + self.nodes(node)).split(node_counts)
        for event, rows, owner, neighbor, reverse, share in zip(events, *steps, strict=True):
            if len(event) == 0:
                continue
            before = table.index_select(0, rows)
            hidden = self.own(before).index_select(0, owner) + self.other(before).index_select(0, neighbor)
            own = (event + before).index_select(0, owner) * self.gate(hidden.relu_()).sigmoid()
            other = own.index_select(0, reverse)
            attention, low = self.filter(torch.cat([own, other], 1)).sigmoid().split(MEMORY, 1)
            filtered = attention * torch.addcmul(own, other, 2 * low - 1)
            heard = torch.zeros_like(event).index_add_(0, owner, filtered * share)
            after = self.memory(torch.cat([heard, event], 1), before)
            table = table.index_copy(0, rows, after)
            memories.append(after)
        return torch.cat(memories).index_select(0, readout.flatten()).view(-1, NODES, MEMORY).mean(1)

    def forward(self, *inputs):
        *graph, features, clock = inputs
        local = torch.cat([self.pooled_memory(*graph), clock], 1)

        def by_head(x):
            return x.view(-1, HEADS, KEY).transpose(0, 1)

        folded = by_head(self.queries(self.dictionary)) @ self.keys_last
        values = self.first(by_head(self.values(self.dictionary)))
        keys = self.keys(features).expand(1, HEADS, -1, -1)
        heads = F.scaled_dot_product_attention(keys, folded[None], values[None], scale=KEY**-0.5)[0]
        query = self.last(self.second(heads.relu()).relu_().mean(0))
        weights = (query + FUSION**0.25) * (self.key(local) + FUSION**0.25) / FUSION**0.5
        return self.classify(weights * self.value(local))


def main(folder, pattern, target, day, epochs):
    torch.manual_seed(0)
    data = Data(folder, pattern, target, None if day == "every" else int(day))
    net = Net(data.dictionary)
    optimizer = torch.optim.AdamW(net.parameters(), 0.003, weight_decay=0.01, fused=True)

    def epoch():
        start, total, count = time.perf_counter(), 0.0, 0
        for rows in torch.randperm(len(data.label)).split(BATCH):
            inputs, labels = data.batch(rows)
            loss = F.cross_entropy(net(*inputs), labels)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(net.parameters(), 1, foreach=True)
            optimizer.step()
            total, count = total + loss.item() * len(labels), count + len(labels)
        return time.perf_counter() - start, total / count

    # Small operations may run faster on one thread, so the peer warms up on both counts and keeps the better.
    most = torch.get_num_threads()
    trials = {}
    for threads in (most, 1, most):
        torch.set_num_threads(threads)
        trials[threads] = epoch()[0]
    torch.set_num_threads(min(trials, key=trials.get))
    seconds, losses = zip(*(epoch() for _ in range(int(epochs))), strict=True)
    report(
        seconds=seconds,
        loss=losses[-1],
        enrollments=len(data.label),
        parameters=sum(parameter.numel() for parameter in net.parameters()),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
