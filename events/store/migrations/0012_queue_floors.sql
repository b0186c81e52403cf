-- While any old snapshot is open, such as a backup's, a queue's deleted rows can't be cleared, and every
-- look at its head would walk them all. No row with a lower id than its floor exists, or ever will.
CREATE TABLE queue_floors (
    queue text COLLATE "C" PRIMARY KEY,
    floor bigint NOT NULL
);

-- For a row into which the sealer has joined a live match's earlier rows: when the first of them was queued.
ALTER TABLE unsealed ADD COLUMN held_since timestamptz;

-- The same rows as `work` and `unsealed`, for whoever reads them in the order of their ids.
CREATE VIEW queued_work AS
    SELECT * FROM work WHERE id >= coalesce((SELECT floor FROM queue_floors WHERE queue = 'work'), 0);
CREATE VIEW queued_unsealed AS
    SELECT * FROM unsealed WHERE id >= coalesce((SELECT floor FROM queue_floors WHERE queue = 'unsealed'), 0);
