"""One token's view of the service. A token is `secret-FAULT-anything`; `none` has no fault."""

import base64
import copy
import hashlib
import json
import time
import uuid

from .machines import Rejected

NOW = "2026-01-01T00:00:00Z"


class Refusal(Exception):
    """An HTTP status with its message."""


class Dropped(Exception):
    """The connection closes without a reply."""


class Account:
    def __init__(self, token, machines):
        self.token, self.fault, self.machines = token, token.split("-")[1], machines
        self.jobs, self.uploads, self.submits, self.listings = {}, {}, 0, 0

    def summary(self):
        return {"submits": self.submits, "jobs": [job["status"] for job in self.jobs.values()]}

    def answer(self, method, path, query, headers, body):
        """The reply's media type, if it has one, and its JSON."""
        match method, path:
            case "GET", ["solvers", "remote"]:
                return "solver-definition-list", self.list_solvers()
            case "GET", ["solvers", "remote", name] if name in self.machines:
                return "solver-definition", self.describe(name)
            case "POST", ["problems"]:
                return "problems", self.submit(json.loads(body))
            case "GET", ["problems"]:
                return "problems", self.poll(query)
            case "GET", ["problems", name] if name in self.jobs:
                return "problem", self.jobs[name]
            case "GET", ["problems", name, "answer"] if name in self.jobs:
                return "problem-answer", {"answer": self.jobs[name]["answer"]}
            case "DELETE", ["problems"]:
                return "problems", [self.cancel(name) for name in json.loads(body)]
            case _, ["bqm", "multipart", *rest]:
                return None, self.upload(rest, headers, body)
        raise Refusal(404, "Not found")

    def list_solvers(self):
        self.listings += 1
        if self.fault == "hiccup" and self.listings < 3:
            raise Refusal([429, 503][self.listings - 1], "Try again")
        if self.fault == "echo":
            raise Refusal(400, f"Bad request from {self.token}")
        return [self.describe(name) for name in self.machines]

    def describe(self, name):
        definition = copy.copy(self.machines[name].definition)
        if self.fault == "regraph" and self.submits:
            definition["identity"] = {"name": name, "version": {"graph_id": "02bb"}}
        return definition

    def submit(self, jobs):
        self.submits += 1
        if self.fault in ("429", "500"):
            raise Refusal(int(self.fault), "Not now")
        if self.fault == "lost":
            raise Dropped
        statuses = [self.accept(job) for job in jobs]
        if self.fault == "dropped":
            raise Dropped
        return statuses

    def accept(self, job):
        name = job["solver"]["name"]
        try:
            if self.fault == "item" or (self.fault == "quota" and len(self.jobs) >= 3):
                raise Rejected("Problem not accepted: insufficient remaining solver access time")
            if job["solver"] != self.describe(name)["identity"]:
                raise Rejected("Solver does not exist")
            answer = self.machines[name].sample(job, self.uploads)
        except Rejected as reason:
            return {"error_code": 400, "error_msg": str(reason)}
        if self.fault == "truncated":
            answer["solutions"] = answer["solutions"][:8]
        status = {key: job.get(key) for key in ("solver", "type", "label")}
        status |= {"id": str(uuid.uuid4()), "status": "PENDING", "submitted_on": NOW}
        self.jobs[status["id"]] = status | {"answer": answer}
        return status

    def poll(self, query):
        if "label" in query:
            jobs = [job for job in self.jobs.values() if query["label"] in job["label"]]
        else:
            jobs = [self.jobs[name] for name in query["id"].split(",")]
        if self.fault == "queue":
            time.sleep(0.3)
        for job in jobs:
            if job["status"] == "PENDING" and self.fault != "queue":
                job.update(status="COMPLETED", solved_on=NOW)
                if self.fault == "failed":
                    job.update(status="FAILED", error_message="The chip is too warm")
        # Statuses come without answers, and in no promised order.
        return [{key: job[key] for key in job.keys() - {"answer"}} for job in reversed(jobs)]

    def cancel(self, name):
        if self.jobs[name]["status"] != "PENDING":
            return {"error_code": 409, "error_msg": "Already finished"}
        self.jobs[name]["status"] = "CANCELLED"
        return self.poll({"id": name})[0]

    def upload(self, path, headers, body):
        if not path:
            name = str(uuid.uuid4())
            self.uploads[name] = {"size": json.loads(body)["size"], "parts": {}}
            return {"id": name}
        upload = self.uploads[path[0]]
        parts = upload["parts"]
        if path[1] == "part":
            if base64.b64decode(headers["Content-MD5"]) != hashlib.md5(body).digest():
                raise Refusal(400, "Wrong checksum")
            parts[int(path[2])] = body
            return {}
        digests = {number: hashlib.md5(parts[number]) for number in sorted(parts)}
        if path[1] == "status":
            listed = [{"part_number": n, "checksum": d.hexdigest()} for n, d in digests.items()]
            state = "UPLOAD_COMPLETED" if "file" in upload else "UPLOAD_IN_PROGRESS"
            return {"status": state, "parts": listed}
        checksum = hashlib.md5(b"".join(d.digest() for d in digests.values())).hexdigest()
        file = b"".join(parts[number] for number in range(1, len(parts) + 1))
        if json.loads(body)["checksum"] != checksum or len(file) != upload["size"]:
            raise Refusal(400, "Wrong checksum or size")
        upload["file"] = file
        return {}
