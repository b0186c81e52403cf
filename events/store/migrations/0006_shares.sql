-- The secret that signs share links, made with the first link. It is here so that any API process can
-- check a link. Deleting the row withdraws every link.
CREATE TABLE share_secret (
    alone  boolean PRIMARY KEY DEFAULT true CHECK (alone),
    secret bytea NOT NULL
);
