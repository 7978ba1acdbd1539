"""moto's server, with the gaps that matter here brought into line with AWS. Prints its port when ready."""

import copy
import functools
import json
import logging
import os
import sys
import threading
import time

from moto.core.config import default_user_config
from moto.events.models import events_backends
from moto.s3 import notifications
from moto.s3.models import FakeMultipart
from moto.s3.responses import S3Response
from moto.server import ThreadedMotoServer
from moto.sqs.models import SQSBackend
from moto.stepfunctions.models import StateMachine
from moto.stepfunctions.parser.asl.component.common.path import result_path
from moto.stepfunctions.parser.asl.component.state.exec.state_task import lambda_eval_utils
from moto.stepfunctions.parser.asl.utils import json_path
from moto.stepfunctions.parser.backend.execution import BaseExecutionWorkerCommunication


def wrap(owner, name):
    """Replaces owner.name by the decorated function, which gets the original as its first argument."""

    def replace(wrapper):
        original = getattr(owner, name)
        setattr(owner, name, lambda *args, **kwargs: wrapper(original, *args, **kwargs))

    return replace


# moto deep-copies a state machine with its earlier executions, whose locks cannot be copied.
StateMachine.__deepcopy__ = lambda machine, _memo: copy.copy(machine)

# It also builds a client and parses its paths anew for each task, which takes longer than most tasks do.
lambda_client = functools.cache(lambda region, make=lambda_eval_utils.boto_client_for: make(region, "lambda"))
lambda_eval_utils.boto_client_for = lambda region, **_: lambda_client(region)
for module in (json_path, result_path):
    module.parse = functools.cache(module.parse)

one_put_at_a_time = threading.Lock()


@wrap(S3Response, "put_object")
def atomic_conditional_write(put_object, *args, **kwargs):
    with one_put_at_a_time:
        return put_object(*args, **kwargs)


@wrap(FakeMultipart, "complete")
def with_count_of_parts(complete, *args):
    """By this suffix a client knows a checksum of the parts' checksums from one of the content."""
    content, etag, checksum = complete(*args)
    return content, etag, checksum and f"{checksum}-{etag.split('-')[1]}"


one_receive_at_a_time = threading.Lock()


@wrap(SQSBackend, "receive_message")
def with_current_groups(receive, backend, queue_name, count, wait_seconds, *rest):
    """moto looks once a poll at which groups of a FIFO queue are in use, and spins while one is."""
    if not queue_name.endswith(".fifo"):
        return receive(backend, queue_name, count, wait_seconds, *rest)
    ends = time.monotonic() + wait_seconds
    while True:
        with one_receive_at_a_time:
            messages = receive(backend, queue_name, count, 0, *rest)
        if messages or time.monotonic() >= ends:
            return messages
        time.sleep(0.05)


@wrap(notifications, "_get_s3_event")
def with_version_and_zone(make_event, name, bucket, key, notification_id):
    event = make_event(name, bucket, key, notification_id)
    record = event["Records"][0]
    record["s3"]["object"]["versionId"] = key.version_id
    record["eventTime"] = record["eventTime"][:-3] + "Z"
    return event


@wrap(BaseExecutionWorkerCommunication, "terminated")
def send_status_event(terminated, communication):
    terminated(communication)
    execution = communication.execution
    detail = {
        "executionArn": execution.exec_arn,
        "stateMachineArn": execution.state_machine_arn,
        "name": execution.name,
        "status": execution.status,
    }
    entry = {"Source": "aws.states", "DetailType": "Step Functions Execution Status Change", "Detail": json.dumps(detail)}
    events_backends[execution.account_id][execution.region_name].put_events([entry])


default_user_config["stepfunctions"] = {"execute_state_machine": True}
logging.getLogger("werkzeug").setLevel(logging.ERROR)
# It logs each failed task, and the tests fail many on purpose.
logging.getLogger("moto.stepfunctions").setLevel(logging.CRITICAL)
server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
server.start()
print(server.get_host_and_port()[1], flush=True)
# Ends with the test process, even one that is killed.
sys.stdin.read()
os._exit(0)
