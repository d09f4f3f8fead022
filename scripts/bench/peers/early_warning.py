"""The early warning network in PyTorch, from OULAD's tables in memory to weekly predictions for 2014B.

usage: early_warning.py OULAD_FOLDER TASK_FILE
"""

import json
import sys
import time
import warnings
from types import SimpleNamespace

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import roc_auc_score
from torch import nn

from common import peak_megabytes, report
from optimizer import new_optimizer
from signals import load, signals_at

INPUT_DROPOUT = 0.1
HIDDEN_SUBJECTS = 0.2

# A mark is unknown until someone has one.
warnings.simplefilter("ignore", RuntimeWarning)
with open(sys.argv[2]) as file:
    task = SimpleNamespace(**json.load(file))
settings = SimpleNamespace(**task.settings)


class EarlyWarning(nn.Module):
    def __init__(self, inputs, subjects):
        super().__init__()
        self.first = nn.Sequential(nn.Dropout(INPUT_DROPOUT), nn.Linear(inputs, settings.width))
        self.subject = nn.Embedding.from_pretrained(torch.zeros(1 + subjects, settings.width), freeze=False)
        self.rest = nn.Sequential(
            *(nn.ReLU(), nn.Dropout(settings.dropout), nn.Linear(settings.width, settings.embeddingWidth)),
            *(nn.ReLU(), nn.Dropout(settings.dropout), nn.Linear(settings.embeddingWidth, 2)),
        )

    def forward(self, x, subject):
        known = subject * (torch.rand(len(x)) > HIDDEN_SUBJECTS) if self.training else subject
        return self.rest(self.first(x) + self.subject(known))


def fit(x, subject, y, training, validation):
    """An epoch shows one in `stride` of the rows, in batches of as many rows as `batchSize` enrollments have."""
    network = EarlyWarning(x.shape[1], len(task.subjects))
    shown = len(training) // task.stride
    batching = SimpleNamespace(**{**task.settings, "batchSize": -(-shown * settings.batchSize // task.enrollments)})
    optimizer, schedule = new_optimizer(network, batching, shown)
    lowest, best = float("inf"), None
    for _ in range(settings.epochs):
        start = time.perf_counter()
        network.train()
        for batch in training[torch.randperm(len(training))[:shown]].split(batching.batchSize):
            optimizer.zero_grad()
            nn.functional.cross_entropy(network(x[batch], subject[batch]), y[batch]).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
            optimizer.step()
            schedule.step()
        network.eval()
        if validation is None:
            continue
        with torch.no_grad():
            loss = nn.functional.cross_entropy(network(x[validation], subject[validation]), y[validation])
        if loss < lowest:
            lowest, best = loss, {name: value.clone() for name, value in network.state_dict().items()}
        epoch_seconds.append(time.perf_counter() - start)
    if best:
        network.load_state_dict(best)
    return network


def train_and_score(data):
    people = data[0]
    tested = people[people.code_presentation == "2014B"].groupby("course").module_presentation_length.first()
    weekly = {course: range(7, length + 1, 7) for course, length in tested.items()}
    row, day, in_class, as_is, slack = signals_at(data, task.days | weekly, task.kinds)
    is_test = people.course.isin(weekly).to_numpy()[row]
    known = as_is[~is_test]
    as_is = (as_is - np.nanmean(known, 0)) / np.hypot(np.nanstd(known, 0), slack)
    numbers = people[["num_of_prev_attempts", "studied_credits"]]
    attributes = np.float32(pd.get_dummies(people.highest_education).join((numbers - numbers.mean()) / numbers.std()))
    x = torch.from_numpy(np.hstack([in_class, as_is, attributes[row]])).nan_to_num_().clamp_(-5, 5)
    subject = torch.tensor(1 + pd.Index(task.subjects).get_indexer(people.code_module.str.lower())[row])
    y = torch.tensor(people.final_result.isin(["Fail", "Withdrawn"]).to_numpy()[row]).long()

    validates = (np.random.default_rng(0).random(len(people)) < 0.1)[row]
    training, validation, test = (
        torch.tensor(np.flatnonzero(each)) for each in (~is_test & ~validates, ~is_test & validates, is_test)
    )
    fit(x, subject, y, training, validation[:: task.stride])
    network = fit(x, subject, y, torch.cat([training, validation]), None)
    with torch.no_grad():
        probabilities = torch.cat([network(x[part], subject[part]) for part in test.split(4096)]).softmax(1).numpy()
    day, labels = day[is_test], y[test].numpy()
    return network, {each: roc_auc_score(labels[day == each], probabilities[day == each, 1]) for each in np.unique(day)}


data, seconds, epoch_seconds, peaks = load(sys.argv[1]), [], [], []
for _ in range(task.runs):
    torch.manual_seed(0)
    start = time.perf_counter()
    network, aucs = train_and_score(data)
    seconds.append(time.perf_counter() - start)
    peaks.append(peak_megabytes())
report(
    seconds=seconds,
    epochSeconds=epoch_seconds,
    parameters=sum(weight.numel() for weight in network.parameters()),
    peakMegabytes=peaks[0],
    auc=np.mean([aucs[each] for each in task.scored]),
)
