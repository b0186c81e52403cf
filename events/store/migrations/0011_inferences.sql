-- A request to infer a stored room's options, and its answer. It decides nothing, so it is in no stream.
CREATE TABLE inferences (
    id text PRIMARY KEY,
    room text NOT NULL,
    game text,
    since timestamptz,
    until timestamptz,
    asked_at timestamptz NOT NULL DEFAULT now(),
    status text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'ready', 'failed')),
    -- A worker has it until then, and renews that while it works.
    leased_until timestamptz NOT NULL DEFAULT '-infinity',
    attempts integer NOT NULL DEFAULT 0,
    -- Matches that were not read, since they are set aside.
    set_aside integer NOT NULL DEFAULT 0,
    -- JSON: a result for each game, in each language.
    results bytea
);
CREATE INDEX inferences_running ON inferences (asked_at) WHERE status = 'running';
