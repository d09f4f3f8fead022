"""What an analyst would write: json and pandas, to daily activity, time watched, marks and replies."""

import json
import re
import resource
import sys
import time

import pandas as pd

VIDEO_TIME = "https://w3id.org/xapi/video/extensions/time"
COLUMNS = ["id", "time", "course", "learner", "verb", "object", "position", "score", "post", "parent"]


def xapi(record):
    result, parents = record.get("result", {}), record["context"]["contextActivities"]["parent"]
    score, target = result.get("score"), record["object"]["id"]
    return (
        record["id"],
        record["timestamp"],
        parents[-1]["id"],
        record["actor"]["account"]["name"],
        record["verb"]["id"],
        target,
        result.get("extensions", {}).get(VIDEO_TIME),
        score and score["raw"] / score["max"],
        target if record["verb"]["id"].endswith("create") else None,
        parents[0]["id"] if len(parents) > 1 else None,
    )


def edx(record):
    event, verb = record["event"], record["event_type"]
    if isinstance(event, str):
        event = {} if verb.startswith("/") else json.loads(event)
    return (
        None,
        record["time"],
        record["context"]["course_id"],
        record["context"]["user_id"],
        "page" if verb.startswith("/") else verb,
        event.get("id") or event.get("problem_id") or verb,
        event.get("currentTime"),
        event["grade"] / event["max_grade"] if "grade" in event else None,
        event["id"] if verb == "edx.forum.thread.created" else None,
        event.get("discussion", {}).get("id"),
    )


def caliper(record):
    target, score = record["object"], record.get("generated")
    at = re.fullmatch(r"PT(\d+)M(\d+)S", record["target"]["currentTime"]) if "target" in record else None
    return (
        record["id"],
        record["eventTime"],
        record["group"]["id"],
        target.get("assignee", record["actor"])["id"],
        record["action"],
        target.get("assignable", target)["id"],
        at and 60 * int(at[1]) + int(at[2]),
        score and score["scoreGiven"] / score["maxScore"],
        target["id"] if record["action"] == "Created" else None,
        target.get("isPartOf", {}).get("id"),
    )


def main(format_name, path):
    start = time.perf_counter()
    row_of = {"xapi": xapi, "edx": edx, "caliper": caliper}[format_name]
    with open(path, encoding="utf-8") as lines:
        rows = pd.DataFrame([row_of(json.loads(line)) for line in lines], columns=COLUMNS)
    rows = rows[rows["id"].isna() | ~rows.duplicated("id")]
    rows["time"] = pd.to_datetime(rows["time"], format="ISO8601")
    rows["day"] = rows["time"].dt.floor("D")
    daily = rows[rows["verb"] != "Graded"].groupby(["course", "learner", "day", "verb"]).size()

    viewing = ["course", "learner", "object"]
    player = rows[rows["position"].notna()].sort_values([*viewing, "time"])
    player["played"] = player.groupby(viewing)["position"].diff()
    watched = player[player["verb"].str.contains("pause", case=False)].groupby(viewing)["played"].sum()
    marks = rows[rows["score"].notna()].sort_values("time").groupby([*viewing, "day"])["score"].last()
    authors = rows.loc[rows["post"].notna(), ["post", "learner"]]
    replies = rows[rows["parent"].notna()].merge(authors, left_on="parent", right_on="post")
    replies = replies[replies["learner_x"] != replies["learner_y"]]
    ties = replies.groupby(["course", "learner_x", "learner_y", "day"]).size()

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    counts = {"events": int(daily.sum()), "watched": len(watched), "marks": len(marks), "ties": len(ties)}
    print(json.dumps({"seconds": time.perf_counter() - start, "megabytes": round(peak), **counts}))


main(*sys.argv[1:])
