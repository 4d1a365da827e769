"""Why Baton may refuse a request that the OpenAPI document allows. Any other reason fails `just fuzz-api`."""

import re

import schemathesis
from schemathesis.openapi.checks import RejectedPositiveData

# No schema can say these.
MEANING = [
    "must not contain a NUL character",
    # What a value names must exist.
    "names (none of your LINE accounts|no policy)",
    "^model cannot be used",
    "^path is (a folder|not a file|not a folder)",
    "^id cannot be default",
    "^timezone must be",
    # The clock or another field decides.
    "^triggers are all in the past",
    "^to must be .* from$",
    r"endHour must be an integer from [1-9]",
    "is required (while|for this)",
    "needs a department while",
    "must be less than mboxTimeoutMinutes",
    "also matches",
    "must differ from",
    # It has a grammar of its own.
    r"^triggers\[\d+\].expression ",
    r"^messages\[\d+\]",
    "^(mboxHours|mboxDepartments) must be like",
    "^(memoryLimit|workspaceSize|cpuLimit) must be",
    "^path must be relative",
    "^before must be a run's id",
]

# A schema could say these, but the document leaves them to its descriptions and to docs/limits.md.
UNSTATED = [
    r"^(mbox\w+|ai\w+|historyDays) must be a (whole )?number from",
    r"^(from|to|triggers\[\d+\].(at|lineOaId)|deliverTo.lineOaId) must be an integer from",
    "^(expiresInDays|retentionDays|pidsLimit|idleTimeoutMs) must be from",
    r"must (be|have) (at most|at least|an array of 1 to|1 to) \d+",
    r"must be (\d+ characters or fewer|from \d+ to \d+ characters)",
    "must be (one line|ASCII)",
    "must be an e-mail address",
    "must be (a LINE user's id|the id of a)",
    "^offset is not valid: number too large",
    "^personaId is not valid: UUID",
    "^providerType must be ollama or plugin",
    "is not a field of (an account|a policy)$",
]

EXCUSES = re.compile("|".join(MEANING + UNSTATED))


@schemathesis.hook
def filter_failure(context, failure, case, response):
    is_refusal = isinstance(failure, RejectedPositiveData) and response.status_code == 400
    return not (is_refusal and is_excused(response.json()["error"], case))


def is_excused(error, case):
    field = error.removesuffix(" is required")
    if field == error:
        return EXCUSES.search(error)
    # It was sent, but blank. Making an account shares its schema with changing one, which requires nothing.
    return (isinstance(case.body, dict) and field in case.body) or case.operation.label == "POST /api/line/accounts"
