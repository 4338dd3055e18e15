-- The SQLite peer: the same stored maps as bloomvine's, kept current by triggers.
-- It is run on a filled table trusts (truster, trusted), keyed by both columns.
-- Another file may stand in for it, if it too maintains computed (viewer, member, vouchers).

CREATE INDEX trusts_by_trusted ON trusts (trusted, truster);

CREATE TABLE computed (
    viewer   INTEGER NOT NULL,
    member   INTEGER NOT NULL,
    vouchers INTEGER NOT NULL,
    PRIMARY KEY (viewer, member)
) WITHOUT ROWID;

-- Counting in place, viewer by viewer, spares a sort of all the paths, which
-- for the large town would not fit in memory.
INSERT INTO computed (viewer, member, vouchers)
SELECT own.truster, theirs.trusted, 1
FROM trusts AS own
CROSS JOIN trusts AS theirs ON theirs.truster = own.trusted
WHERE theirs.trusted != own.truster
ORDER BY own.truster
ON CONFLICT (viewer, member) DO UPDATE SET vouchers = vouchers + 1;

CREATE TRIGGER trust_added AFTER INSERT ON trusts
BEGIN
    -- The author's followers gain a voucher for the new friend.
    INSERT INTO computed (viewer, member, vouchers)
    SELECT follower.truster, NEW.trusted, 1
    FROM trusts AS follower
    WHERE follower.trusted = NEW.truster AND follower.truster != NEW.trusted
    ON CONFLICT (viewer, member) DO UPDATE SET vouchers = vouchers + 1;

    -- The author gains a voucher for everyone whom the new friend trusts.
    INSERT INTO computed (viewer, member, vouchers)
    SELECT NEW.truster, theirs.trusted, 1
    FROM trusts AS theirs
    WHERE theirs.truster = NEW.trusted AND theirs.trusted != NEW.truster
    ON CONFLICT (viewer, member) DO UPDATE SET vouchers = vouchers + 1;
END;

-- The mirror image. An entry goes with its last voucher.
CREATE TRIGGER trust_withdrawn AFTER DELETE ON trusts
BEGIN
    DELETE FROM computed
    WHERE viewer IN (SELECT truster FROM trusts WHERE trusted = OLD.truster)
        AND member = OLD.trusted AND vouchers = 1;
    UPDATE computed SET vouchers = vouchers - 1
    WHERE viewer IN (SELECT truster FROM trusts WHERE trusted = OLD.truster)
        AND member = OLD.trusted;

    DELETE FROM computed
    WHERE viewer = OLD.truster
        AND member IN (SELECT trusted FROM trusts WHERE truster = OLD.trusted) AND vouchers = 1;
    UPDATE computed SET vouchers = vouchers - 1
    WHERE viewer = OLD.truster
        AND member IN (SELECT trusted FROM trusts WHERE truster = OLD.trusted);
END;
