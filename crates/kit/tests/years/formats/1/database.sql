SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.automation_notify AS ENUM (
    'app',
    'off'
);
CREATE TYPE public.automation_overlap AS ENUM (
    'allow',
    'skip'
);
CREATE TYPE public.automation_status AS ENUM (
    'active',
    'paused'
);
CREATE TYPE public.automation_target AS ENUM (
    'chat',
    'work'
);
CREATE TYPE public.job_lane AS ENUM (
    'interactive',
    'scheduled',
    'long',
    'cancelled'
);
CREATE TYPE public.job_state AS ENUM (
    'queued',
    'running',
    'succeeded',
    'dead_letter',
    'cancelled'
);
CREATE TYPE public.preview_status AS ENUM (
    'stopped',
    'starting',
    'running',
    'failed'
);
CREATE TYPE public.run_source AS ENUM (
    'schedule',
    'manual',
    'webhook',
    'event'
);
CREATE TYPE public.run_status AS ENUM (
    'queued',
    'running',
    'succeeded',
    'failed'
);
CREATE DOMAIN public.sealed AS bytea;
CREATE TYPE public.token_kind AS ENUM (
    'api',
    'session',
    'password_link'
);
CREATE TYPE public.work_status AS ENUM (
    'queued',
    'running',
    'completed',
    'needs_input',
    'failed',
    'cancelled'
);
CREATE FUNCTION public.count_work_usage() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    CASE TG_OP
    WHEN 'INSERT' THEN
        INSERT INTO work_usage SELECT user_id, sum(bytes) FROM tasks GROUP BY user_id
        ON CONFLICT (user_id) DO UPDATE SET bytes = work_usage.bytes + excluded.bytes;
    WHEN 'UPDATE' THEN
        UPDATE work_usage SET bytes = bytes + NEW.bytes - OLD.bytes WHERE user_id = NEW.user_id;
    WHEN 'DELETE' THEN
        UPDATE work_usage SET bytes = bytes - freed
        FROM (SELECT user_id, sum(bytes) AS freed FROM tasks GROUP BY user_id) AS gone WHERE work_usage.user_id = gone.user_id;
    END CASE;
    RETURN NULL;
END $$;
CREATE FUNCTION public.delete_runs() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM automation_runs WHERE automation_id = OLD.id;
    RETURN NULL;
END $$;
CREATE FUNCTION public.discard_workspace() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO work_discarded (task_id, user_id) VALUES (OLD.id, OLD.user_id);
    RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.ai_reply_counts (
    webhook_id text NOT NULL,
    user_id text NOT NULL,
    day date NOT NULL,
    replies integer NOT NULL
);
CREATE TABLE public.auto_responses (
    id uuid NOT NULL,
    line_oa_id bigint NOT NULL,
    rule public.sealed NOT NULL,
    keyword_bytes integer DEFAULT 0 NOT NULL,
    size integer GENERATED ALWAYS AS (octet_length((rule)::bytea)) STORED
);
CREATE TABLE public.automation_clock (
    tick timestamp with time zone NOT NULL
);
CREATE TABLE public.automation_days (
    automation_id uuid NOT NULL,
    day date NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL,
    unseen integer NOT NULL
);
CREATE TABLE public.automation_runs (
    id uuid NOT NULL,
    automation_id uuid NOT NULL,
    user_id uuid NOT NULL,
    source public.run_source NOT NULL,
    status public.run_status DEFAULT 'queued'::public.run_status NOT NULL,
    scheduled_for timestamp with time zone NOT NULL,
    deadline timestamp with time zone,
    day date NOT NULL,
    ordinal integer,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    job_id uuid,
    session_id uuid,
    work_task_id uuid,
    recipient jsonb,
    delivering boolean DEFAULT false NOT NULL,
    line_oa_id bigint,
    line_user_id text,
    causes uuid[],
    error text,
    error_detail public.sealed
);
CREATE TABLE public.automation_texts (
    id uuid NOT NULL,
    name public.sealed NOT NULL,
    instructions public.sealed NOT NULL,
    input public.sealed
);
CREATE TABLE public.automation_traces (
    run_id uuid NOT NULL,
    owner_id uuid NOT NULL,
    line_oa_id bigint NOT NULL,
    line_user_id text NOT NULL,
    session_id uuid,
    work_task_id uuid,
    is_routine boolean NOT NULL,
    work_run_id uuid
);
CREATE TABLE public.automations (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    triggers jsonb NOT NULL,
    timezone text,
    provider text,
    model text,
    status public.automation_status DEFAULT 'active'::public.automation_status NOT NULL,
    target public.automation_target NOT NULL,
    notify public.automation_notify NOT NULL,
    overlap public.automation_overlap NOT NULL,
    work_policy_id uuid,
    work_task_id uuid,
    deliver_to jsonb,
    event_hour timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    event_runs bigint DEFAULT 0 NOT NULL,
    skipped_events bigint DEFAULT 0 NOT NULL,
    webhook_digest bytea,
    next_run_at timestamp with time zone,
    last_run_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT automations_check CHECK (((status = 'active'::public.automation_status) OR (next_run_at IS NULL)))
);
CREATE TABLE public.chat_messages (
    id uuid NOT NULL,
    session_id uuid NOT NULL,
    "position" integer NOT NULL,
    is_pending boolean NOT NULL,
    content public.sealed NOT NULL
);
CREATE TABLE public.chat_sessions (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    title public.sealed NOT NULL,
    model text NOT NULL,
    provider text,
    persona_id uuid,
    archived boolean DEFAULT false NOT NULL,
    pinned boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.deliveries (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    destination text NOT NULL,
    chats text[] NOT NULL,
    mentions text[] DEFAULT '{}'::text[] NOT NULL,
    event_id text,
    payload public.sealed NOT NULL,
    can_wait boolean NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    strikes integer DEFAULT 0 NOT NULL,
    last_error text,
    failed_at timestamp with time zone,
    parked_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone,
    dead_at timestamp with time zone
);
ALTER TABLE public.deliveries ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.deliveries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.delivery_turns (
    webhook_id text NOT NULL,
    destination text NOT NULL,
    chat text NOT NULL,
    "position" bigint NOT NULL,
    delivery_id uuid NOT NULL
);
CREATE TABLE public.encryption_keys (
    id text NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.handoff_offers (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    user_id text NOT NULL,
    offer public.sealed NOT NULL
);
CREATE TABLE public.handoff_outbox (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    user_id text NOT NULL,
    owed public.sealed NOT NULL
);
CREATE TABLE public.handoffs (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    line_oa_id bigint NOT NULL,
    user_id text NOT NULL,
    origin text NOT NULL,
    team_id bigint,
    conversation_id bigint,
    started_at bigint NOT NULL,
    last_activity bigint NOT NULL,
    answered boolean NOT NULL,
    warned boolean NOT NULL,
    last_reply_id bigint NOT NULL,
    ended_at bigint,
    end_reason text,
    started_by text,
    ended_by text
);
CREATE TABLE public.jobs (
    id uuid NOT NULL,
    kind text NOT NULL,
    lane public.job_lane NOT NULL,
    state public.job_state DEFAULT 'queued'::public.job_state NOT NULL,
    owner uuid NOT NULL,
    chain uuid,
    payload public.sealed,
    due_at timestamp with time zone NOT NULL,
    claims integer DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    error text,
    finished_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='20000');
CREATE TABLE public.key_holders (
    id uuid NOT NULL,
    program text NOT NULL,
    key_ids text[] NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
CREATE TABLE public.line_accounts (
    line_oa_id bigint NOT NULL,
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    owner_id uuid,
    fields public.sealed NOT NULL,
    revision uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone
);
CREATE TABLE public.line_chats (
    webhook_id text NOT NULL,
    chat_id text NOT NULL,
    kind text NOT NULL,
    heard_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.line_event_counts (
    webhook_id text NOT NULL,
    hour timestamp with time zone NOT NULL,
    events bigint NOT NULL
);
CREATE TABLE public.line_faults (
    webhook_id text NOT NULL,
    kind text NOT NULL,
    detail text NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.line_hash_copies (
    webhook_id text NOT NULL,
    partition smallint NOT NULL,
    line_oa_id bigint NOT NULL,
    fields public.sealed,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.line_turns (
    id uuid NOT NULL,
    webhook_id text NOT NULL,
    user_id text NOT NULL,
    message_id text,
    text public.sealed NOT NULL,
    said_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.login_tries (
    digest bytea NOT NULL,
    tries integer NOT NULL,
    resets_at timestamp with time zone NOT NULL
);
CREATE TABLE public.notifications (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    user_id uuid NOT NULL,
    dedup_key text NOT NULL,
    kind text NOT NULL,
    content public.sealed,
    created_at timestamp with time zone NOT NULL,
    read_at timestamp with time zone
);
ALTER TABLE public.notifications ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.notifications_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.partition_leases (
    partition smallint NOT NULL,
    epoch bigint NOT NULL,
    held_until timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.partition_leases ALTER COLUMN epoch ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.partition_leases_epoch_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.personas (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    content public.sealed NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.preferences (
    user_id uuid NOT NULL,
    content public.sealed NOT NULL
);
CREATE TABLE public.providers (
    id text NOT NULL,
    name text NOT NULL,
    base_url text NOT NULL,
    api_key public.sealed
);
CREATE TABLE public.tokens (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    kind public.token_kind NOT NULL,
    digest bytea NOT NULL,
    token_prefix text NOT NULL,
    name text NOT NULL,
    scopes text[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    last_used_at timestamp with time zone,
    revoked_at timestamp with time zone
);
CREATE TABLE public.users (
    id uuid NOT NULL,
    username text NOT NULL,
    is_admin boolean NOT NULL,
    is_active boolean DEFAULT true NOT NULL,
    email text,
    password_hash text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_access (
    is_only_row boolean DEFAULT true NOT NULL,
    is_open boolean NOT NULL,
    CONSTRAINT work_access_is_only_row_check CHECK (is_only_row)
);
CREATE TABLE public.work_previews (
    task_id uuid NOT NULL,
    id uuid NOT NULL,
    status public.preview_status NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
CREATE TABLE public.work_runs (
    id uuid NOT NULL,
    task_id uuid NOT NULL,
    first_message integer NOT NULL,
    model jsonb NOT NULL,
    status public.work_status DEFAULT 'queued'::public.work_status NOT NULL,
    outcome public.sealed,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone
);
CREATE TABLE public.work_tasks (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    title public.sealed NOT NULL,
    model jsonb NOT NULL,
    policy_id uuid,
    is_agent boolean NOT NULL,
    is_automated boolean NOT NULL,
    message_count integer DEFAULT 0 NOT NULL,
    transcript_bytes bigint DEFAULT 0 NOT NULL,
    workspace_bytes bigint DEFAULT 0 NOT NULL,
    bytes bigint GENERATED ALWAYS AS (((8192 + transcript_bytes) + workspace_bytes)) STORED,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE VIEW public.work_activity AS
 SELECT activity.task_id,
    work_tasks.user_id,
    bool_or(activity.is_live) AS is_live
   FROM (( SELECT work_runs.task_id,
            (work_runs.status = 'running'::public.work_status) AS is_live
           FROM public.work_runs
          WHERE (work_runs.finished_at IS NULL)
        UNION ALL
         SELECT work_previews.task_id,
            true
           FROM public.work_previews
          WHERE (work_previews.alive_until > now())) activity
     JOIN public.work_tasks ON ((work_tasks.id = activity.task_id)))
  GROUP BY activity.task_id, work_tasks.user_id;
CREATE TABLE public.work_discarded (
    task_id uuid NOT NULL,
    user_id uuid NOT NULL,
    discarded_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_messages (
    id uuid NOT NULL,
    task_id uuid NOT NULL,
    "position" integer NOT NULL,
    run_id uuid NOT NULL,
    step public.sealed NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_policies (
    id uuid NOT NULL,
    name text NOT NULL,
    overrides jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.work_retention (
    user_id uuid NOT NULL,
    days integer NOT NULL
);
CREATE TABLE public.work_usage (
    user_id uuid NOT NULL,
    bytes bigint NOT NULL
);
CREATE TABLE public.workers (
    id uuid NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'encryption', '2027-01-04 19:14:33.919922+00', true, '\x17b54ee1e1e3cf165b4e43b5653e37ee81aac3f03f473a4ca4da67981c3da4125638848b475920ed53fca63a65da357d', 4300655);
INSERT INTO public._sqlx_migrations VALUES (2, 'users', '2027-01-04 19:14:33.924807+00', true, '\xcfa7af2d408bc1d66e16630631d54385cd8db690dcf073753cb0c6375a606634eb78d76c0aa856677ccce5437ec926f2', 9813057);
INSERT INTO public._sqlx_migrations VALUES (3, 'notifications', '2027-01-04 19:14:33.935066+00', true, '\x9ab313b7fde0eda080ab8ddb30676a324100da3dbf4db86f3f93f6fc12e82084d231a154c9d3302276a027c2cc1db5d5', 2730648);
INSERT INTO public._sqlx_migrations VALUES (4, 'models', '2027-01-04 19:14:33.938069+00', true, '\xe641d1e2003dcc0443a82cab128d15b72a4fb74f3a1fa4adeedc9be698ee7828d90bcc2a6d350ed12d7b8464505681fc', 3478196);
INSERT INTO public._sqlx_migrations VALUES (5, 'chat', '2027-01-04 19:14:33.941874+00', true, '\x5c742ab4fd63d6f52895d41d56d6859d7af795f6ebead2456284fd3f11555a5998cbde2c1e357caf93918ca7a933fd93', 5631939);
INSERT INTO public._sqlx_migrations VALUES (6, 'jobs', '2027-01-04 19:14:33.947861+00', true, '\x3941666132d070a6d510390d75eeb756ade7d475bafbc1946811a96f0c4d71865a6954af4b8490fc92797348e6d8a77e', 3464686);
INSERT INTO public._sqlx_migrations VALUES (7, 'work', '2027-01-04 19:14:33.951658+00', true, '\x1deac9ff58ce478d8714765cf1820c4777609b2087f35e583eecbe9a05d40043634f079fd959ce55c8ef05ecea988e8f', 16997707);
INSERT INTO public._sqlx_migrations VALUES (8, 'automations', '2027-01-04 19:14:33.969061+00', true, '\x893441e83aca7b449f38aca9127bf8b483914eeee3846d6a31b1b20cebd516022908c7de081ab7d796c0d0cf01ac95c0', 5509848);
INSERT INTO public._sqlx_migrations VALUES (9, 'automation runs', '2027-01-04 19:14:33.974833+00', true, '\x951d30fc834a241904230f742ec6ee8eb782a10afc0ff6060159aba67fb22dd0a009e4d0d95dc5cd4dbc4cc49d67f83e', 6790255);
INSERT INTO public._sqlx_migrations VALUES (10, 'partitions', '2027-01-04 19:14:33.98197+00', true, '\xff17eb72d94b1365d667a02e90a046253c73c67f92e38c902b4acd6c41af204f61ccbbffcde6cc93c9c2dee33f829a2e', 2663808);
INSERT INTO public._sqlx_migrations VALUES (11, 'line accounts', '2027-01-04 19:14:33.984906+00', true, '\xff3b57bfb850ec16a581906f52097ed83515053e9672d185e88057c7b1c3ffd56ff3fa905c1dece02d624ee0fdc983b5', 4581206);
INSERT INTO public._sqlx_migrations VALUES (12, 'deliveries', '2027-01-04 19:14:33.989762+00', true, '\xfd11c3a786274ce05a6e7b4284e72892969517210969a970f5de91fda46be059d63537fcf9acb5e6166ad85c258a3911', 5924983);
INSERT INTO public._sqlx_migrations VALUES (13, 'handoffs', '2027-01-04 19:14:33.995953+00', true, '\xe31d87184806d179f9fe0f88561589b2869180fa1895118d65f56f93e0acba81687711b74fb2e79006a4f3bd8609b6fe', 5031353);
INSERT INTO public._sqlx_migrations VALUES (14, 'responder', '2027-01-04 19:14:34.001356+00', true, '\x8d1292fbc848594c5f9ba76255eafe4c1c2ffdf5aa6b08c0d001bdb841a073ec36a7c469eab42ac3ce125a43a33fd9ee', 6785689);
INSERT INTO public.ai_reply_counts VALUES ('42b1ae97737641a1db39631587dc668b', 'U000000000000000000000000004d6169', '2027-01-04', 1);
INSERT INTO public.ai_reply_counts VALUES ('42b1ae97737641a1db39631587dc668b', '', '2027-01-04', 1);
INSERT INTO public.auto_responses VALUES ('01a2e220-02d3-7785-8869-585d73642de4', 3123758603941725, '\x01a12678b7d7e552dc2d8a1d9d9c42ccb253048913a3ad0c60f4dbc3c00ef70807f2d4ea651bcd59558732e2e193e2d502fccdf846a1c47eed7aec47d72f903a9c61452a1e4791064c12fdd31875de7dd6e041a6ee310212a9b4c338c32c66243ed414e8674843089a30621739ea5beb7c3918c9a545', 5, DEFAULT);
INSERT INTO public.automation_clock VALUES ('2027-01-04 19:14:00+00');
INSERT INTO public.automation_days VALUES ('ac2c7d0e-3075-4d6a-ada3-b4cadab0fae2', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_days VALUES ('e30ce9db-0033-4f05-ad76-009adf1f89bd', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_runs VALUES ('06f30613-434a-467a-9f21-8a72110d2a79', 'ac2c7d0e-3075-4d6a-ada3-b4cadab0fae2', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'manual', 'failed', '2027-01-04 19:14:35.021+00', NULL, '2027-01-04', 1, '2027-01-04 19:14:35.021899+00', '2027-01-04 19:14:35.042405+00', '2027-01-04 19:14:35.056567+00', '608719db-135b-503e-ae9b-308cc684bc98', '8eb3c1dd-e051-40fb-9298-006e1e2f6f07', NULL, NULL, false, NULL, NULL, NULL, 'provider-refused', '\x01a12678b7a029070a0cb28af2bf56521d491d7f49884029ddbbe6f9fc18953d33997e8c8436eee5ab6568a198cf03544b5c8f71775c2069020b404e26b19139058e998837b466e3f2d6e376e5fd691d324c2fee47dbc6e9afaadd0515121c738b534b92d5f88b1d98d22765ec91fce90b10');
INSERT INTO public.automation_runs VALUES ('bc2402e0-4b06-46d6-abce-acb885d1fe42', 'e30ce9db-0033-4f05-ad76-009adf1f89bd', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'event', 'failed', '2027-01-04 19:14:35.104+00', NULL, '2027-01-04', 1, '2027-01-04 19:14:35.104266+00', '2027-01-04 19:14:35.128772+00', '2027-01-04 19:14:35.179047+00', '89752579-c656-57ec-a6ce-a3f1adfe7a60', '682f8306-c74c-4cc0-b36e-ed24e314ff06', NULL, NULL, false, 3123758603941725, 'U000000000000000000000000506c6f79', NULL, 'delivery-refused', '\x01a12678b76d644bb1a76e5b4398d437e0c9d89fc20b2a0f1882547fc7d772b2572cb7fd48935b07bdf54234e49dd011c8f33c8b9890524fc813c6b4f1f5c7d25c3291c9f15a0082128c60a926f0a1e73d8d4fdeeaabb20dd22461973e69072d907b23e97b2893ee005944a190b9e7c66f3bff9cb1570b');
INSERT INTO public.automation_runs VALUES ('ed13ded1-5764-4f94-8aa0-0a3f7067c7e6', 'ac2c7d0e-3075-4d6a-ada3-b4cadab0fae2', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'manual', 'queued', '2027-01-04 19:14:39.675+00', '2027-01-04 19:44:39.675042+00', '2027-01-04', NULL, '2027-01-04 19:14:39.675042+00', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.automation_texts VALUES ('681c72de-cd92-4572-9520-b028316e9614', '\x01a12678b7f0be438ad4ddd9258984925fd929762abace11004c67de5e36fcd2d15295cd9106e08c787c7af8998a6d5a1bb4fef1b9', '\x01a12678b7fa09d5001fa233c91458d723da351e47bcd716dae524bc121e1bd210e824263de7cbb297fb75fbdff36c04eaece8d5ce63eeaad8f7d9e9', '\x01a12678b7943e974223efb37c643039436218cca639103a7ee8a033b2bfa5d91e26ae0fde3e064f7f5ff2a82bd98db6d3839db15a94102123966dfee2ed09bfedca4f220b32a1002ece84b8cb15ebcfd26ec23f640ab6adf16a37c8be1c8a78cdc59fec3cee2509a271a2429851bbfa77b2f59b1efc2c3454fdc0');
INSERT INTO public.automation_texts VALUES ('ac2c7d0e-3075-4d6a-ada3-b4cadab0fae2', '\x01a12678b7aad1cc373a328f8d0ee8888ce37125e63fe0ac166043bc84825e1a4d59be19b52ced9e346f47816f3f73dd12d1ed', '\x01a12678b76b9918bf280e0b6dc03d4484c135582d11bf8ef2e5d62b0b4d60b11e56827a6fd0cabf818c63c2fe45b6e86a9ad4b7bb733d1dbd655745', NULL);
INSERT INTO public.automation_texts VALUES ('e30ce9db-0033-4f05-ad76-009adf1f89bd', '\x01a12678b79ffbf6ecefc8faa9d8579483937b1e9ffa240c55afeaef08648e2f4d5dc774d7a4d5d76c966c01ffdb600be27b4526', '\x01a12678b76600f42cfa02d01aedce9e868023f3e4c12c22637579cc993bf7543fda404f8d16e5272abcd23c9bd7adf6d46b7577f5c35c2670db2f9e', NULL);
INSERT INTO public.automation_traces VALUES ('bc2402e0-4b06-46d6-abce-acb885d1fe42', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 3123758603941725, 'U000000000000000000000000506c6f79', '682f8306-c74c-4cc0-b36e-ed24e314ff06', NULL, false, NULL);
INSERT INTO public.automations VALUES ('681c72de-cd92-4572-9520-b028316e9614', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '[{"kind": "cron", "expression": "0 9 29 2 *"}]', 'Asia/Bangkok', NULL, NULL, 'paused', 'chat', 'app', 'allow', NULL, NULL, NULL, '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 19:14:34.984892+00', '2027-01-04 19:14:34.999777+00');
INSERT INTO public.automations VALUES ('ac2c7d0e-3075-4d6a-ada3-b4cadab0fae2', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '[{"kind": "manual"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, NULL, '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 19:14:35.009801+00', '2027-01-04 19:14:35.009801+00');
INSERT INTO public.automations VALUES ('e30ce9db-0033-4f05-ad76-009adf1f89bd', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '[{"kind": "event", "event": "line-follow"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, '{"to": "C1", "lineOaId": 3123758603941725}', '2027-01-04 19:14:35.104266+00', 1, 0, NULL, NULL, NULL, '2027-01-04 19:14:35.079176+00', '2027-01-04 19:14:35.079176+00');
INSERT INTO public.chat_messages VALUES ('1e086608-6b70-5d51-9b52-39a89b7eaab0', '08cb3f9f-c337-46b4-a87a-b1eed5f25fcf', 1, false, '\x01a12678b7dcb70915d173d376ba2530840f743e8a3927433e241bf172606187a221698fce51c7c52ff9f229f819bf0adebea3bdae1d7e64897eeb62ad2375680eb5825dba46f1f59bd2d23a82c8dcc9a2b498bd5d99ddcc7773173051f3c5e413d018bf5198359d0310fc109b1aaec5b9a1283382c34947e89d7d8798e975d5e68723456c27056b63dbd32c330efac71c57d31c7454be3243d80f0365c893fa68f9725a83effafe0f1a68609274580a800a43b39c06dbfe28ae9b8b098ecca379a3350bd72e2a5b20f650d8a3cddbbebb75ddd8d961');
INSERT INTO public.chat_messages VALUES ('df9279f3-8599-53df-a11e-5936273e412f', '08cb3f9f-c337-46b4-a87a-b1eed5f25fcf', 2, false, '\x01a12678b7959d2b23359cb6d9305c69bee76fd893a53f23a6f90e58d58279f95f2eb7f0c9b60a393908ddf6b61fb23f322b3b1abb3217e243ce319fa10dae17d63a14f55464786ec9ce98c7a1ae59e8b1c9dd5361d768e67be48626b7db66116ae55bf9cf4b6c1ddf43ee351ea85a9bd39137edd220d5ecad3e064a869cd5d09c18f80d95531e92a2785ca1adda140800209a7d0b6b73c6c4f60d388ebd6429313ae80a15583659fd1915246dbd986dcbd3631ca5d03a2869f48a2dbbce520e8814f2b8fc893ce6');
INSERT INTO public.chat_messages VALUES ('603e915a-28d9-5ef5-bdfe-28cb159dc20e', '08cb3f9f-c337-46b4-a87a-b1eed5f25fcf', 3, false, '\x01a12678b79db79c00d8440f739134005586ce61677e3d178b19c9666ef9d8915353e71d1559847b3b8681cb406df43b60f8f9a658d82ddbf539fa372fce53030c1b9edd0520306b6dd936deb8b7e8eabc5bf4b80c7d73b5128285c9fff70cf9dfa73024596c50e7aa5a002a0ac455c732b263212b46d3f5e3ab16e8d6a117cce97c71521323050f07d677d7d2cf33a3bfc63f431aceb8b4fcd6c74e507a1c87289b7d8d36461316ab06bb4db0743292a364cc489ada993582ce26f3fd5d181b82fe39cbd03cf098c50bedfe6aec3d5d946cffad80f1a214e6570a24d93f2fb46d4f146348561216b232e32dcfe4f57e76eaeb19cff1b3ec7182eb91da9f489b14d58b19407cd88f90a2c87c2a5cbd2e1ac6e2c65bb91dcd9a8e4fb2a7ec27');
INSERT INTO public.chat_messages VALUES ('4fbb0f77-2051-527d-a2f0-0a070bad0424', '8eb3c1dd-e051-40fb-9298-006e1e2f6f07', 1, false, '\x01a12678b79d0abda060d778daccd74d4a7a80f14d6e57c99076109fa49dd5dc139e5bceca96b17840e0ce4af1279ba562adfd6ecb7ca3c048834ab5c444fe73aec800a9bea7773d18ab41e52ad6ee8a48a47e3016a3f25e767af3d7753adbc0c00802c8f637a58d6ad84d39adcbc097c1a032790b0793eb16933823fd2069ec557b77dfa178bbe6c02135e5f3149e3677e23e5ef5a2250429d14ef728db86a7b6817af8cdbea5211a8d4235c2331f2b1736748a649fc40b1d7f65fa64f3d2dd8ef66a6e0fb1c74f43c2c90a2518afef1c35f39d4043');
INSERT INTO public.chat_messages VALUES ('ba344995-277d-586e-9a41-84ae0c1a6ace', '8eb3c1dd-e051-40fb-9298-006e1e2f6f07', 2, false, '\x01a12678b7a03c204d54aef2fa8be05dbcffcdc54c1fbe542e75556d909d62a0ec185a8c4c3e865810bbe85d2655b6331ceefef9d5a6e56d6e3c15e45b6b16c845cc4967229e14f9f64fca323d9bcf59082fdee7254b3450e34df988abb8f0a5ba73d7b94feb383467198d6923ddc30bc50b8bc6315eda909ad4e13ee510d82095b42f6712b5944e83f9ae0cd0f2d386db760fd06a025deca033c9d36bfda4913e19ddb7ca3ad53f20b50a6162cdd9173f2920fcefd63abfd90d2d1832f507f60a677d6ddb7eac9d');
INSERT INTO public.chat_messages VALUES ('f9cc404c-14c1-5b92-8233-1956eda501f1', '8eb3c1dd-e051-40fb-9298-006e1e2f6f07', 3, false, '\x01a12678b7ec18473c99359ac88646b34a5d406ae7564c36938766ca22fe08d5f16b7a3f3da84b37be41bc69c848fd51155782c46741a88d584411455601724a17734d183a59cd299e9320cc4f1c684611383898c6580ed8f491d95c1e7ae78e2796d10250e8b006b472c239942531eda939fe00850bb473dc8589a5257955592a0d61f434b264902e0a7dd638b5e59eb19caf7ea80154fab3b69fcf4208cc76a1d88417ea3c764af11a7e0d13b93bff524d9da851d62aff8d7ac67fcce2c25d1ac9be4e6a8106435545df9b7250f17bfa7f6b25175a42809671459fe5e5bfb112465bb6fe15fdf9cd04c2d02ee5ac0f79b692485d3153bc9353e1703fae4fff26702ddeb000bfd61b6d224efb816ebca78ba9e429c9ff2e07ec3dfd525f06f5784923e11c28b47b98a423');
INSERT INTO public.chat_messages VALUES ('ba3430f1-43c8-5a1b-b68c-63fe6474c5d9', '682f8306-c74c-4cc0-b36e-ed24e314ff06', 1, false, '\x01a12678b7eb743b81f40d6ee71d31f313448de87bf28e306c5e9a6a8fd97fc817b31e14bb092205c39dd3faa4b1a6bf84c5f63e14c386be04a22fbec87a86945b0041cac186fd6499d06f03fd954664bae47a1dc67032ff21613a997ab30a041d588927a675c653acae0f718f6f4b464cce411c792d8b8babee0bdcf6cf0aeacb8d65569ead0daa1a091dc896b89368b48aa048f5ee62e9bcc6863a81f08759277f891f5f0c76583bd809960ad11462edc995da71cb0024d3b8cfa2129be61c8c262979641dab4fb44362e63234177ae6022c4322d9');
INSERT INTO public.chat_messages VALUES ('2a6d55a4-4e7a-52b1-8ffb-861fce957982', '682f8306-c74c-4cc0-b36e-ed24e314ff06', 2, false, '\x01a12678b7bc21edf38e8e4d39e1cd4563b20cb1d44021131e0a8f6d7a0847290f512f36bf3b76992f68121fe842558c9df57d6e8ef4d407b34b94dfef5348a9009fd83ea099ab72ff68bcbbecac235a0b147bf8606c41f0ec92f401bb8d2ad04dbc9457a0bcf22cda80c8f3441c8f8a997f537944ff5100f2927127563684ece36a5652a9797c033faea53ad913d5baeff15ebed91dd675bb3e5e2b83f941fc00c594988aea861feffa7a16e9a9923ec3dba5ee05737faff07e7bed1805ca77e54ea14857256ae0c844b52be29252f34ff8fed9a5d5087c0ea89a477d0c4d568681903bb547e4548863e0a5fd21c2876199e51acfef7b0411ee5668ecb836849b4c2b3a757d3e718a28779f61f1fe277146a4132d16b492d66e227ef5c9b90fa46ba4dea7dd55ea4c14bc3954e51ef99d761c77b62f547948c5980ced66fbd5b7d5785b93ccaacab5629e24b265fa622ef62bb3ccfdda92da9ad6cb3ee6113fcae69151313d8056ffca02d5f23f5b9a5c24db09780815c84933ed836176aebc8292a1ec7b0a62c12d8439f96d75d490443d18c7');
INSERT INTO public.chat_messages VALUES ('de5d6ef6-3a4f-50da-a807-b0b120300a6b', '682f8306-c74c-4cc0-b36e-ed24e314ff06', 3, false, '\x01a12678b7cf53487ccf8e9a89beb6f457b0099ac577e3e13bb9b623b3a189abd58a50a1a99046a5a94637b35db9793309878e9f4f20e60c2046b7b54a05b6348736484e29bfe3cf3cf839b72f351c994eff1b1bb4192be0669b4f8aa0218cf45a93977a26f29095736f095ecc394f4d7255b9774352e593bf4a3f3fde345e1d08b485dab3ff6c5abf8328c4a91d1cbf14dc15cb141a55e103ad6d33f4f50f0c8935773457b1e88b3568837bafded8890ef7949e3940103921201db2ad882a2efbbad0f6923bb09c10024003b6b9a39ce5a6ce26e051e11407d9d19139b7e1db9c4ee34b8f8e0d3160f0edd2fca5b9f452be0232759bdc686684803d8d7d226d69cab0cf607e66b5c550112ccc4a1920fc90d6d7d008d0c698c7af9884a8c8aff62383652b5fd77fa0596bb0b9bae00197b9179be635e9fa6d42da0daa029ff05cd206660bbe8b41317da2ae7e8f52665ed3fc51f2ff7fb227e2858f32c9d0b88cffcf8424f0d0d4cfa150bb46ba080d80f872f7d555e9b5d4dff4761c81e854be8990075ef25e43104b2fcfa20c3af4b69b03330f7977c70bfdee5e0bcb8722cd358db892ca42c5bd38760470be569519e28b7950bf51850ab595a773e9ed5feaa602108780192a53e1e03fa9ff23c5ce2a4c31eeadcba1081254b7cd778a2be4af4194300e0cb4dba0851d13934fefa07c');
INSERT INTO public.chat_messages VALUES ('4baa7b00-a807-52ba-905d-a7817d60a9b6', '08cb3f9f-c337-46b4-a87a-b1eed5f25fcf', 4, false, '\x01a12678b760e24893664534d3dfae115d302a48d2a75adffc9860cc0b95fdea3d83973ad4981a263a5282f984465ffc0bce4e8b1fe550a04245efa63d858ff6610f5bf1abb2539ddfb161e4408bead60f73ea1d9aaf694af66b941530ab9fe8626dea8d3e4ba236c77d6b8edf2207de3b5649bbfd02aeeb1216efb0a80f5cc50d5cdf34d03809127224d338ed2eab4df5b9caafe3c4f2f3e720c3e9cf8771276c3d033020589fd66b134945e62a15217356d29691c94214bee85b8c6fcd94d6');
INSERT INTO public.chat_messages VALUES ('1900c49a-bdc2-5242-85e3-2d97b8d0db75', '08cb3f9f-c337-46b4-a87a-b1eed5f25fcf', 5, true, '\x01a12678b752b111e8023970e1ffc4e7a53b44ebcf91161ceb0662ecc51dd3d07e12543a75fef59fdb20e88cc3df77207febc0eb696926b29aed25e7338f5a9835c171431303239ff8d33e99da549e2950a8288f387ac66346209a64c3eeec84d2c0c76e652b4f56bb72b1cf9102b102d8e90b11c02af5701940abc2640bd0b66888276f7b6f2ca3ce5e88333771780f0bc517f058ffb13757e9000b28cef8f061f5eddb69f1c0bfab1e07545a192fe52942967ec6acba34cb');
INSERT INTO public.chat_sessions VALUES ('8eb3c1dd-e051-40fb-9298-006e1e2f6f07', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b74f3842244d3c25192c5fa7572f34617ccf99b762d9d065c64b67a889d540e350241c785ada3ba226e1be00050a47fb7d0427eb783af82c8912fd1e', 'simulated', NULL, NULL, false, false, '2027-01-04 19:14:35.042405+00', '2027-01-04 19:14:35.056567+00');
INSERT INTO public.chat_sessions VALUES ('682f8306-c74c-4cc0-b36e-ed24e314ff06', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b747c39893984af4e9182dd5193e662d82b3f7fd5a0922e1cb679a5f3985371dd8437fb373293bdb3fd9f5123e3312d5e59ed0a736ff43f1d0be9abab5', 'simulated', NULL, NULL, false, false, '2027-01-04 19:14:35.128772+00', '2027-01-04 19:14:35.152844+00');
INSERT INTO public.chat_sessions VALUES ('08cb3f9f-c337-46b4-a87a-b1eed5f25fcf', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b7d419b1f0bfe41e1a5dd297d10135b02054d45fc6718fb38ddafb11c46f0712a7f2ae428197ec3906b301737e2e10091d6343f3b1', 'simulated', NULL, NULL, false, false, '2027-01-04 19:14:34.476549+00', '2027-01-04 19:14:39.694474+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('bc2402e0-4b06-46d6-abce-acb885d1fe42', 1, 'abab9274e9512ae4d6b29fd97ed1ce37', 4, 'answer', '{C1}', '{}', NULL, '\x01a12678b75164431dae71773e1183e0b43b06986f17fe8508502bab8ffc5e1787bf5f707d7222562690dbc87b7a4de84085ad339ef96ef924b685032165edaa67795bdb40d1f895668cc817c754e376d498f1fbd7fa7d9f6934abcaa66c30c39023cb237caa4418f605f413f032bbde8c76af7de89c38285aa13c5f465055592f04816e6504f7d9d68d2b9ad2d427c45b7224737b777bf087ea3ecbfe5a5d3a792bba62e6b8e70e073d4c50069a39c8d9d80c25806dbccead51ff94e558a16c9687ca79010d4b4f26f08b9301988ddb2e2fed3a509ce6b6372f4e8bdc6cf1013500335212be843523cab67f261a6e0ef2811d9bfdfa95d1409314b7d45e7f710e20e7067b4eee9c1813bd0e236def198ab3d84c61acdde458068693942866b52a7cc113b62756554c0a5b7506d0241a43951a647cb73f7c38c8e77bace4ad0a2fa8bbb4429e08724a3b9251d1b9747b5a55e6c2ed43e1a758dc57ef020cdb10e36a9adb6698dea8d619b2a96cdb96146b622a17a92a4317dd2c6ddd5b0eaf0f004bc7b1fad6b35fa0c1c975039c232138825d9105579b23461adc196143ceacd00bd15ffea7326b0a6811798dc1b5bb799e263604aeddcebe7c45482966cec9c3f882adef6f25bbd10e8dda997c8f82f7c207de5bfc3f1d4a0b99f81269cfbb5fe0d77503eaeba0bcdcc118ce52c2127b', true, 1, 0, 'LINE refused it with 400: Failed to send messages', '2027-01-04 19:14:35.187055+00', '2027-01-04 19:14:35.152844+00', NULL, '2027-01-04 19:14:35.189629+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e220-06e2-75a9-89d0-e2f63859a8b8', 2, 'abab9274e9512ae4d6b29fd97ed1ce37', 4, 'forward', '{U00000000000000000000000000466168}', '{U00000000000000000000000000466168}', '01MBH201P5JZR3MKNV33VKSZBW', '\x01a12678b7936bceb4f9a648e550709dbc1eb7a08bf0cd987ed0cedfb24c495a8999cc1d9146e878fb197e338ba0e0cfedd06814f05d8ad547d4a8ae419813eef6219a959ccdfc19db000df4c96588b441992f7237e49f0d33576a2d4552a1edca83821502dd06b679c5aa17fd8adb67a936abd3f4fa3781ffa808c63d5bd6a9019a4dbe79792bc4db4bbb871c57bbcad93a1bb722838b4dda27219f72b2dd4b37ea8f5e9b4036386dd0d8af11acf78a4a917ba55a6d464df49bb40dfe76311d7ec92175a39c6b0508e9ab6bdb3e1f25dc4ade8d06a4309b1b953e4c47d321ec58d0dcb89ecfd22346213d695bf43dfa67997207d640903cf78efd34a51b94bcd66f72e5db36155cfb7cd3e7f1d684c25e533f8f3f93855844e10ef3b0255fb3bda45544d2a0497f1b6fe0819e1054c5ceabe98baa8ee772cd8a12c652defb04b1e097e9455f55d13def9a695940a3f090f78a4af3b9774d294dbd26a480d91e0ceb66e4f04ac90e8f34f525cd7122c72a953bff2902371ef005d809f774edb9f21756316ea691e9220df5cf58122dfb2cd0014b4187bad5d68d7146a616e0fff7629d10ea30c6b85a52ce8594e4cc58dc05336d81568a72642f67f2983ef610ae26d687da72dbb7e6552ea63c17c7d237bb9dcf8baf2700268224e80bb81c969d6bef2b47ee054344038576e60f3fac59125410c8bf14e541c980547da44e87b14d20a818f9583c', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 19:14:39.458666+00', '2027-01-04 19:14:39.462833+00', '2027-01-04 19:14:40.303083+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e220-06eb-748a-b28c-d477c30093f5', 3, 'abab9274e9512ae4d6b29fd97ed1ce37', 4, 'bot', '{U000000000000000000000000506c6f79}', '{U000000000000000000000000506c6f79}', '01MBH201PC3WHH4XTA4MR6FBAW', '\x01a12678b7e7b18077ee7bf5a324e9eddf64440be94bfdca6ad7a64e52ec8aefdc0fc7beb4fb292173c75a0e5f32546c9f61bdfe3c8809d9c364fa43dbfacf89996813f0537716cd730b32e46a3a09a98dc4eda9e0a858071b3de7eeac3f7852d5c2a2c0faef6ffc8b6c76bc76040dbedd6d096f91ecd9d56aa32d0ebc1ff9addf79486dd53576b71d08463b48717ad5038aee0a2460da7441a23928e11535ef4cde6517d029a00abbf6d5543fd10af54fc5dceef1486a465a9c156b1a2a689211208f972e1cdb8136fa586471a059ecaa5a11b08bef1ddc67b3ae1c5868e9e6ddc27c9732c5f400d03abba67a4aaf090b0a80f83ade25e2765582148fa6ccdd3207117e2fc5a31c46af5bd18296afb0945cd298c9e95728a2cf0b674441c88f3f2aec5f41a3bf787b0a8281383a0c45ba7d1994f8337f2e49358466bbf9d89918e1914439b3ea94708345e1be2d8145bcb01afafba9f611c7c15034e096944285bc295c46bc8120a8de5e5ba92f1bd44663ac17507596c932c6b6f0ddcb168ed97d6b20bbc028f3586a9912b25d6071db5a91ee6933c57910ad56a005be01767c05d3c3cc5bc68e51e32f018ac22a3e00f76b0e9b90ed9cbfa2f6fe8a3c3e6497e1e4d55fb397bbb9749ddee46edd8c5a425bfb4b8c70b658636c57b6cef135234748649928691cd8', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 19:14:39.467377+00', '2027-01-04 19:14:39.469441+00', '2027-01-04 19:14:40.25049+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e220-06f2-70a5-8c18-a72d96724510', 5, 'abab9274e9512ae4d6b29fd97ed1ce37', 4, 'answer', '{U00000000000000000000000000466168}', '{}', '01MBH201P5JZR3MKNV33VKSZBW', '\x01a12678b745ff253312cf690bfb4a4287b7db5449293657f53da76fb5dfc146cae82610f9a9450d450398c352812bd8301151079bb6e8e4f46d49d850005e1844d6a8310d4559b51a475fbcb2168506aedb1e73a568080e8013a788719d7af0bb17c05631c6523ab6921154c0f1dcfd773f8265f7e3b2566282a19d85e6c784727070bc7ecbf2c966a5ef1985a25d1cdd68700374da367cf72d5dd66b3ac3ecc8e9d6f6f066686285dfaa612b14fa2c0d645ecf484def2c9cb9dc1132a9ba2c22d53142d782e1c49a9ae6420e2580b518a4facd0b5ae09e07f87d8ddb3db8ffe8c0d2d1883f11ce565c47f4f5d5fe9169c12833665134dd417d1d315c7da9540a0c02cc12405e2226ec551520348f09e0f24d86758b08a0eb0928d8da14ea819345e1f59f8520cb61702d40c09ed7e17cd3cbc4dc91ce344ed65faed00a58aa4421e10c94b8b8e5e6a4a03bd3426bb9caf40d0734818ea3fb4844f944', false, 1, 0, 'LINE''s rate limit was reached', '2027-01-04 19:14:39.475007+00', '2027-01-04 19:14:39.47607+00', '2027-01-04 19:14:40.330626+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e220-06e6-761c-9f73-cc469acaa132', 4, '42b1ae97737641a1db39631587dc668b', 6, 'chatwoot', '{U000000000000000000000000004d6169}', '{}', '01MBH201PGNGK8N17Z4JGA8DTB', '\x01a12678b7da9bb182659c5390e09f7100b26eb0b4b8ff25027cf8a55ff3f8798312b9d0ebaf1bbbd1dbdc0125d6a39b64fd790fe25956b9326b0773702ccff2e165f22aa2ab96ec43ca2207dcc9d7c72cd44db24a6ccf4e46337cea436f78f555b1ff89f57c0aa33feae9c434f9097bd0b101b7d165e2c58a5d9e5c04e589546c7436bea968405b70133ae925ed2bd08bd0eb08cd8cca37cc816f96c818faed67a52b3074673ee7fcf0ea796a3115313d2578a8f47ca5fb57f87f3453e291e6707ae4db2813cd200dd3bb2740aa0f0264cc247f814466067b008332a317213b298dfaf0d8577f6295449e4cde879aeacfd726cc091c82c15f677f13a1641724e15a0e85b1e2afcb6f6401dddc26b49322868425c3855d40589c460edb47b9beece0de11eaf6401db040f6e5f1cd21a1b2fc28bc496d66cda63f1cfe367a4ffe55edfa03eec0136f42f5f649908f7eafc650be4eed6799c0eddf987c60a80953e5eadc6859f2043c90532271d278f847d0fca4510b1bfb6ad4d472c31729966c6f755507cb1e073ff55cdfea034c13bd89ccd406e5df753d5d3a0e2f97a183193a45a9776cd4d2cd90ac9c8e5f2009c47136c867f3ec85b356a7b6659bfa98e687985f092bf985d15cdb4a7d94b0495e871795c954208e80eb9b50e49092a9786d6442edcdde2b64cec0b9264ed470e2f3f610937a808e493efeb02022ce592cc4083b6da7c05b47f09961de8e3446bfe81f32eec07338aa5193b02a2be1b3b5a0df8137344b740ef83af0d1c1392b767219867cf9aca74f476b46e359342c639e5943673bcc73e45cca0ecb36833d17f14776b74a6915', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 19:14:39.462303+00', '2027-01-04 19:14:39.464954+00', '2027-01-04 19:14:40.323131+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e220-070f-73b6-9ebb-e18884b96569', 6, 'abab9274e9512ae4d6b29fd97ed1ce37', 4, 'forward', '{U000000000000000000000000506c6f79}', '{U000000000000000000000000506c6f79}', '01MBH201PC3WHH4XTA4MR6FBAW', '\x01a12678b7c96fd4f7ab364224d73df3fe63498764befefcf462368297b640f15dac06a7fe75f8b442a6cc1bfe2c9519c27e64e4658bf82561cc6340b47b26157edb96b0e347ac7d73dc1dcc48b34c0f2d12a123eb902aa60eeb77c18689e719076878557cfbf972b4c4515de84061753ba6b333bfe77c9df229e47e6315c7c224bf97962b2617caee85afb74f6e2216d391865dd6ccde58f0f77f2c13f709a0fcbd8c3e4df6ffb6c87015d27ff32555981e58bed63c86364d5c0b0272c69bfb8a78bc88a45e55d787125bfcec0f49b830a6ce3d807f2b5caba2c9562d485d4ea03ba4c73d62667b1a5b90d72acf98bb62539f1c0762e9b0004c4c214725dd434394f81a1142343573cdda93c6a7476b93db4385a795449f975a5febb95d4fa225f950d1ca6e34451afe907cc1132909fe1ae1af60f39d8b6dc4d35794cff87ca36bd0a5ed671acff0804fc65a3929dc93007d7e44bf88e6b45d7c17063edbeca02307281c7fd1113e6b6f30cf92d44ff134a9302edade3e4943816718ebd9a97f0c2d46c8846e5f59ceab9060b93317e3b7a3557a73ead3d5dfcc282ed7e13c9bcdf120bd0a0e4d8c7323b49d8e33e4da6892f18def6c9ab0c921b0e2735ce44aacc8cc67ae6f2b81a5ed1040bf93a0a7cf05bafb3a46b83a7beae9d9ec6f48b199ab9061683c590447c8a118c5fa3adaecfc86678e6fa11482a359fc1c7bd92c13e41849ea0b34a3', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 19:14:39.503445+00', '2027-01-04 19:14:39.513068+00', '2027-01-04 19:14:40.161174+00', NULL);
INSERT INTO public.delivery_turns VALUES ('abab9274e9512ae4d6b29fd97ed1ce37', 'forward', 'U00000000000000000000000000466168', 2, '01a2e220-06e2-75a9-89d0-e2f63859a8b8');
INSERT INTO public.delivery_turns VALUES ('abab9274e9512ae4d6b29fd97ed1ce37', 'bot', 'U000000000000000000000000506c6f79', 3, '01a2e220-06eb-748a-b28c-d477c30093f5');
INSERT INTO public.delivery_turns VALUES ('42b1ae97737641a1db39631587dc668b', 'chatwoot', 'U000000000000000000000000004d6169', 4, '01a2e220-06e6-761c-9f73-cc469acaa132');
INSERT INTO public.delivery_turns VALUES ('abab9274e9512ae4d6b29fd97ed1ce37', 'answer', 'U00000000000000000000000000466168', 5, '01a2e220-06f2-70a5-8c18-a72d96724510');
INSERT INTO public.delivery_turns VALUES ('abab9274e9512ae4d6b29fd97ed1ce37', 'forward', 'U000000000000000000000000506c6f79', 6, '01a2e220-070f-73b6-9ebb-e18884b96569');
INSERT INTO public.encryption_keys VALUES ('a12678b7', '2027-01-04 19:14:49.064186+00');
INSERT INTO public.handoff_offers VALUES ('01a2e220-0784-75a2-b849-3fbf34fab009', '42b1ae97737641a1db39631587dc668b', 6, 'U000000000000000000000000004e6f69', '\x01a12678b7ec9074b2b7f6fcc5f3a7df043a859951e35f4a14e81be51fc1827ae7432ebed0ee69abea594f259c4b3ed60b386ac089a731f2594856f23e0dfb9a159556162319d660716672312ac9458db5ceccb6a1a64e1dab578bfb31626742a32362dab49fc540116dab6be2976c92ea8ff6716615d18cc51eb58cc4fd413a978045512c03e941d52b2d0bbf5f415203b4e7cbd42ebe429595c5fd1c97e24e3dc85efc46ea9192939b0b4f2c19cf116d2e0c1c29c17ef31888054e5e46b11953040b517c1e481cf6c803a31fdf8a03d78acc658c6eae05eca872578692465a839e9889ee8085ead6f21064563170aa1c9cd81f8e725f74833cb102b2d80fc5cb680456db678788cb5f0078b3721f41848b7ce193e3fca2c2a2e92341e1632679576943eee38cb484dfaf371eb0cdf33487021081d79aeb478f32c337947af9d09bd7387ad2fca3fac79b5841d5611423180f0158c0c0173e6ce62852c19351d36b68dbc592179d60552ca6bbbd18b8f6b0bdbfca68c357e60143b16149aa2acee454e249cc5d31bbddf309ca836b5c4428836ebe6d1e65f0bcec0291437078a05810971ab5e90de5215fcf537bbec7c91b70c0bf8e4c2fd88e1c2c58c1e9ec7c462d45026a184b21d0154c788a40a67f6692e46a8e00c00345fa36853a6e59c20db2cdb8b7772667f32bd2e136349ac2cab3d73d2ca6c1cf83d894951efb44e4cd92dce00be2fe545c503ecfdfb04a64aebfc6f1d9a4522ce3bc860b3fc2e2d14e2c2d6b92232aa85a7adb7e85019340f8356488616e3d128e31c3b69fd6e464534efe5465a7426f669738bceb2409126e5ffc96e8667f12fc97b31f2fa6bd7b13b4f454f690fd0cd30fceec0cdd8aff4cf42c293ba031c6bd034fd615bc47f12f778ffef252c87936eb307de2b23a6fb04fafa80e4edd');
INSERT INTO public.handoff_outbox VALUES ('01a2e220-0785-768f-ad16-44a496ae98ef', '42b1ae97737641a1db39631587dc668b', 6, 'U000000000000000000000000004e6f69', '\x01a12678b7ca86336b8312d186a40587825e3d2fb2c1bc33750caa65638038dd907fc07f089225669af760b3638d444b743a96e744ec1650f42b7ab5b103789c7de40a0a0ec625dccf9e7fcf2982784aa58247f775ddd5cb731d891585f95f76e6ad3463910c22e8b93f3615a537642dc0e5c931d3973dfab130dc110c30015285653d9b4f21613af47937c2a2eb2a9a420d6fa1281e8d70ca8d846f3d3d30a8b0b53bcba558440224f82e2d3f87beb404b93fc590ffae0b69633431eda58377320598cd30f68c7d4375f566f976b3aa7602d37e123601b438dfbab467b398e5825a531c51d4e7e2e6c24b359b785cf59bf1aa34b767e9bd495fcf64d2e693057e4b0f7aca6df933942d1fd64867ad962086beb732849b6f7c6aeef9b60c90ec275e2092d09580b6ca9e74c39f0c65f649d169d46121ba41eec501a888b4eaae16e3865772c952c47e21f6722a942eb3a6f894850fb9d5cee20d3416bb692389138042c329e2b4d7be31979c89f3cba0261a7304984e1cdf99b9d2a8d88de7b7ca25e5a3ee5450559b91e76248e8b8801f8379a758d5f9c6cdb31ac1c8b90eb8a74872509c2233251cba41f627c691fe188e6e26bcbbcf66b050ae550fc7f904cec4a46a791a17272cd49637180008745ff6e1cc46c222415e161761486808fa963ed5eb257e82085ae1571b239ab05d1813894d4b7973cbc1c1252ec49793b14b4aee1a556ad3300bac116db549a8d31fb1257023633e9518056300f1e0793f73ae3f952476e9abc9f36a280206b49a67af92263b9ed86dcce6e2e4de3039e088e172ca285d2ec8869a828e25b4e0d013499eedd13ab52ae7a468f20824e7f9f56c8cd2cf89a07b88639088dd54628610136e3bb9682e94096051f499af74c3bd74fd4335b784bdba9fd025c806b86f99d14bd70755e5b16b98c58ce97ab8b02927f6a399ca6494e3d270f8ac5936cd43f38e22d3b66e5be7a0f5bdd28f9885bd7ea64744525a58495bb759259d4563706b58cca9598c9c6c3b9b2cb5701f5ac48581331b70a515e3a419d941b1d60c684dc51a2e0c6960eaffc76dbfa36b0e325a754306ec5f38670eca1b7fe3114c2af3b3c3628434545ebb36eb120bcd6539838e1092aca6bfad721d9ac889676104f2e80b4c1988b6d6374ba89caa59ebffc2b8d481aa55f6711cee884531af69d71c9e80574277ad56889b2276fbb1126d5edc76b7d119fd92d22712a3762288b864f7cdf48433f0e41e0a4a8687acae44a6b6ad236eb3');
INSERT INTO public.handoffs VALUES ('01a2e21f-f9d1-77a0-8664-e3d63cdeb13d', '42b1ae97737641a1db39631587dc668b', 6, 2736340550833025, 'U000000000000000000000000004d6169', 'api', NULL, 105, 1799090076113, 1799090076113, false, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.handoffs VALUES ('01a2e21f-f9fe-73c9-9d5c-b535c8393c49', '42b1ae97737641a1db39631587dc668b', 6, 2736340550833025, 'U00000000000000000000000000536f6d', 'api', NULL, 109, 1799090076158, 1799090076158, false, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.handoffs VALUES ('01a2e21f-fa1f-74f4-a709-d148505383e2', '42b1ae97737641a1db39631587dc668b', 6, 2736340550833025, 'U000000000000000000000000004b656e', 'api', NULL, 112, 1799090076191, 1799090076191, false, false, 0, 1799090076214, 'api', NULL, NULL);
INSERT INTO public.jobs VALUES ('919ee065-27a3-5422-b8f8-9d93ad0de44c', 'chat.generation.v1', 'interactive', 'succeeded', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', NULL, NULL, '2027-01-04 19:14:49.505823+00', 1, 1, NULL, '2027-01-04 19:14:34.51596+00');
INSERT INTO public.jobs VALUES ('f601a759-a2b5-52ef-a828-eb036a7331e9', 'work.run.v1', 'long', 'succeeded', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', NULL, NULL, '2027-01-04 19:14:49.626791+00', 1, 1, NULL, '2027-01-04 19:14:34.726038+00');
INSERT INTO public.jobs VALUES ('616f6d46-a165-561b-81cb-fe9d6923f703', 'work.run.v1', 'cancelled', 'cancelled', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', NULL, NULL, '2027-01-04 19:14:49.783461+00', 1, 1, 'cancelled', '2027-01-04 19:14:34.815129+00');
INSERT INTO public.jobs VALUES ('8734bc91-8ee1-5a55-801d-83a85b522428', 'automation.run.v1', 'scheduled', 'succeeded', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '06f30613-434a-467a-9f21-8a72110d2a79', NULL, '2027-01-04 19:14:50.036721+00', 1, 1, NULL, '2027-01-04 19:14:35.042405+00');
INSERT INTO public.jobs VALUES ('608719db-135b-503e-ae9b-308cc684bc98', 'chat.generation.v1', 'scheduled', 'dead_letter', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '06f30613-434a-467a-9f21-8a72110d2a79', NULL, '2027-01-04 19:14:50.050966+00', 1, 1, 'provider-refused', '2027-01-04 19:14:35.056567+00');
INSERT INTO public.jobs VALUES ('94ae30ca-2275-5962-9c9e-d071c196d52d', 'automation.run.v1', 'scheduled', 'succeeded', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'bc2402e0-4b06-46d6-abce-acb885d1fe42', NULL, '2027-01-04 19:14:50.116007+00', 1, 1, NULL, '2027-01-04 19:14:35.128772+00');
INSERT INTO public.jobs VALUES ('89752579-c656-57ec-a6ce-a3f1adfe7a60', 'chat.generation.v1', 'scheduled', 'succeeded', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'bc2402e0-4b06-46d6-abce-acb885d1fe42', NULL, '2027-01-04 19:14:50.146793+00', 1, 1, NULL, '2027-01-04 19:14:35.152844+00');
INSERT INTO public.jobs VALUES ('4600ec41-84d9-5de6-a299-11f48b91f333', 'work.run.v1', 'long', 'running', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', NULL, '\x01a12678b753e66e500ed5e08a7ec2026091709ddba962ab6015013cc2fb2024d5ecb9b8565a7e0eaff3acb9e884003101d7becc75904e7da2af3f16ed80cc32dcab48a461bb5b980679811e21b4a5cbdddbbfb0332bd0748547d611b91c9320da70e239c7efbae382ab84b15d95e0645ca9bdc95d893c2fecf53655db2b2f583f90a76d3f010bd49c24c1f1c381cb2dee2b4988033a23603e9e7d07bdaa815283d4da97f41e32aab030bed7b8b1f2189e77523082100e06ea0be45de8c93466', '2027-01-04 19:14:54.571319+00', 1, 1, NULL, NULL);
INSERT INTO public.jobs VALUES ('55a9dc39-1d9d-5e62-81ad-972a73414dc7', 'automation.run.v1', 'scheduled', 'queued', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'ed13ded1-5764-4f94-8aa0-0a3f7067c7e6', '\x01a12678b7661eda43573cdbf64f4d025689ae5e609b990013f04ec014332f57dabffd9475835673a8c8ee5bad02ae2913e39f1d8488bb76b7ac8211f8b42c170dd133785c04125982f18cdc6d00dd8dc60b4e7c85a170646ce58844ac7c1dc582d0bfc5e62559dcd7c35dfc2c87ceb268cb393d79a5f81460d320b564be6c4e1320c3b25c2bf6645a3464eaff35e97fa869e6c9d40a57b9eb55f36b7683ec85c50c5f4882c551e14221b61b3a37ba6e16235e770748d293b78ae212bd94671f4fc12b2dd64c41670ecf5d57915321b6cbfdb0806644', '2027-01-04 19:14:39.675042+00', 0, 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('1c17f52f-dec3-562e-a470-37b71eb3d2ff', 'chat.generation.v1', 'interactive', 'queued', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', NULL, '\x01a12678b7bdad51b94fe05f21bffd06b12409cb922757b315938036f6b88d24522c882e29f6feebca04806276a9c3d35919b5b1009c5bedef50003b2ad852f97550f5a0ff46279f7fc416a18732494e3dce360a797dee1494715957cb6866383d8a0379372d0243e3054040076371e3f87d1bdf4198c2561b9dcc00de61eeb4da3c1cb2c0d3c411bcc7d86eb29fb57b0580dc9074c90bc34edea9be0a86c38ddec9cea8aad174c395213fed2db5076c7aef4a7223e57e6fd967df15bc00a11285fd83d36b8207251ecd62ecd539249b36178d196468ca846539367cd1bd6af1c77cd562fb28dae5c868e3ca0e8be0163618740bc9124a0ad92a3caadb2ff942894af2ed148f3b1e90c9234d3b8ee6e4d1a89cd6e2704e8b1c6841775bd8b375b9dc4b35fc981ee316d42422c3df03ecf98f54f540963fc4cfdfa72d8f899a2ff20df0adfe43190aa2e4c77ab28416abf5ce286fcd63a8981c7085b7a6918e8f26ab219da56a6c85b9bccef33f7a2aaad96f61ed5458ed19bf0e5ab9e2', '2027-01-04 19:14:39.694474+00', 0, 0, NULL, NULL);
INSERT INTO public.key_holders VALUES ('795540a2-ccc2-4907-92d3-02f4bc320649', 'worker', '{a12678b7}', '2027-01-04 19:14:59.116959+00');
INSERT INTO public.key_holders VALUES ('5e35680c-4256-4da6-805b-968e8c268856', 'scheduler', '{a12678b7}', '2027-01-04 19:15:09.064186+00');
INSERT INTO public.line_accounts VALUES (2736340550833025, '42b1ae97737641a1db39631587dc668b', 6, '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b78e6bd67785b94bc16e4ea7a0a277d04ba1f298c932ccd691667718454a8fb8477751f700cb28573226af41b91e59154c455a8582ccccddf3c116a32c7e286b4503d981926f44c09d8e665f02723d0863c738b7b62092e371df258e638aed5798424affabe4e9c31908974a4db9dd361a57de46afcfd652eaf8035064c6e42f6eac162628520b6224e7dbcec1f98e829fe8d5bed83edc832a8061a7eb870efc77265b2e72ae12c190aacf17c84002cf9e25148365ba9abf38bc3f0263730601a7511edfe0b0afe11a6ed124bc562ab0e84272dc22070ca1e47fad346ac72c0f369c9612941c688c456a4cd649152c6bd9f0e7f678c4985bcaebc9efa683be27870cc807c0f09e7c4f8d4cfb7c4308f932caa08a335f8413afccd847c05d231ad5ac15ee5a32e93278bf66e2233dcec4903fb522604bf3a9758d5966a511563df05ca5b5b166d02a91c95614b84dd97ee51c8c827f9845e7c2214817f9cfe2d53bae879bed35d80613ae5b5ecdff008bc81a9d1a9a2bb8a61b16db2b271bfe31a42c4b399bef0d46f956ac8effc0a8951aea418bbce090dfe4cbaabc4e84773cf72125bae9962571b906b4f85f354c3fde318b4a5602bde6b1e95b9d056ee847fe0278bd1c12379e90a24e1e5593b387f74e96110899b2fd7ecae82383e574158460cf3f15be76cb7ee9898334a6f763fb091c010a9e0d02858c3c1b86b6c4055ff019d59eacc28be2461a16ef52654734fe712513928a373f42749531d43db2f2b2ab72fdcc14c9b213aa75f8f21a816cddd189726509f06bb427d629e7e83d1994c59e4938701796cabfcf0ec4933dcad9b478c84515f69a451b8f330b0722ad18fff6da8cdb812571017cb3f2e72975909a814adadc5320581944d587cbdf6531e9c3d09fdde23c718630a264186f9b898f67a006ca9ab1c9b1b83c372867d9fccccf8813bb0670dad276871028fa498fc16efe8fd7d817a9c295db4d36d2b1003de69f8d4c0c69916bd1ff8e4c98838b77091d322baf57e10e79be7861bc8326bc16bcd12e397e3edf452521eb22800cd63ad1e53f195ae4b39cd93730306ad83c55fa6b298ee4202adb18185b2b0294f63a63c2b6757fe8d21481f6f2d55f2a', 'c6d70805-cf53-4b75-89ac-8b304eeb5a69', '2027-01-04 19:14:34.275897+00', '2027-01-04 19:14:34.275897+00', NULL);
INSERT INTO public.line_accounts VALUES (3123758603941725, 'abab9274e9512ae4d6b29fd97ed1ce37', 4, '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b721557186bdeb37fda8455eed1c98a6b3417a07d441ac629898eee037afdb406eef3de94a7eb3c4a2061f2ac269c47dad2da2456ec453e4bf0d387a695dfe63f4ae5b64d0e05ec3db84170ff26a2ac15b40943db38f8a2978a6c91a9273253f709c10f61d7c269fb4d1aee35eca1c9761a38ddab9c8482def4c75dea8331e1a26550e61835d01ef3d58872ee47bdfb16c9ee35f211c9458bd5acba6359ab8762e7ac0297810a70b7306291bee21944a6b2b6762f638cbd551aa876465f1fe59b3192f239afce35ec4e61c469d05ce915b62031d166f80d67d65cb16fba7c81ba1a5bb920abda5aa8ddf699771aac91957b217012a7b2defad706e29c4ad635963d48f5994ff7adb29d96608e4acd7bdf0a8f9127f05e6227c7a60a4710b57be35b07205eaf015f908afd28b4503c133f70c41ea30727fe696405ecc87bd5c69d3011c529ac13c8d91174fdde330c2234b246589e935440570f75a1f6d07af0756e56379429e3499562e6789b4d058bdc1d4d8df1ed3a44c8d1bc017ff7be35d14cfc5a9f70a185fcab7b9fde16debb4c3142201295a42d31b60ae514ac37d5661046aaf2bfe37a772381b657046dc8a21789796ab2acf5298d11332c6a0cfa76de4fb166874ebce715a003deeb2d71d335f9e9915ccde9197c9b640a75377b7379c7646771c82f7b245942d7ae9b13504a8d740d2d8ccb50dde31c741861b57a3cd73aaa97741515b0b9257638bb267cde1223567b82fd86f54dd1c03ec34acc7386c3270d3a274d9c38426a5163aba4942cb895f7297a5e85e67960a73fe44bcbe91764ad4ab1b613c543b5a7671ed7122dbedb56327e88ebddf5c6efd85e9dc824d98b00fb49960d2d13b44787b09457a77a40d7ad32ec72b41fd9d41368b155a3292586a34cd6cb99b5114538662ab3ffc45466d8dfde535325d2601a70baa99be1790ae1b49ffb8f644415dfa9772af6d41888f0072fbbb105e9178cb344ea85bf56a3ca5953e33047511ac3a0067dcc099d0495ff8532c1a14db745a7307fd2a71e59d36b6454af6b65aa2fb84e2adde8cefaacfa3b7c42a8f5f9f4c370052ed5bf83b3cc0027d9e6e2c6cabc9f3b16925f886a7', '749387f6-614b-4241-a48a-13f08b6b33d5', '2027-01-04 19:14:34.241604+00', '2027-01-04 19:14:38.422068+00', NULL);
INSERT INTO public.line_chats VALUES ('abab9274e9512ae4d6b29fd97ed1ce37', 'U000000000000000000000000506c6f79', 'user', '2027-01-04 19:14:35.350896+00');
INSERT INTO public.line_chats VALUES ('42b1ae97737641a1db39631587dc668b', 'U000000000000000000000000004d6169', 'user', '2027-01-04 19:14:35.464425+00');
INSERT INTO public.line_event_counts VALUES ('42b1ae97737641a1db39631587dc668b', '2027-01-04 19:00:00+00', 1);
INSERT INTO public.line_event_counts VALUES ('abab9274e9512ae4d6b29fd97ed1ce37', '2027-01-04 19:00:00+00', 1);
INSERT INTO public.line_faults VALUES ('ba59a807e9e996c1a8bc7fab487d86eb', 'signatures', 'If the channel secret was issued again, save the new one as channelSecret. Until then, LINE''s events are refused', '2027-01-04 19:14:34.31346+00');
INSERT INTO public.line_hash_copies VALUES ('ba59a807e9e996c1a8bc7fab487d86eb', 1, 399327542, '\x01a12678b7c362aca88e57a949fa291adab6455e10bd84e4c8c56e38212eef95ed3ffa654e7e665a273bc16f230bac4c0487e90e840344c2a98c119ad055267a5e1cd680c90f3cac7eb8dc1e0cc566386fdf6268ec53190c363c942d2bd3ad170e592376a25a2015f323ad031fae6ecc27acc749b67bf3ebada24d4f8bf2703a031af290762bd8607cf3587f53cad5d7b8fe7b06af6ddb738b00c078c8155c99d57ed22b6f6a4d8733d923daa28ccb6027d72aa17409edcdab4469de8701693ac806a4c53db673a06fce6ce531e5e0413f2e5994845e45d84bd312638a8dfed6ed6c9a5b6e2129a8fbddce8251d63fbac911d68cad2e10db8c5a460164be5ded5b6be876ebbabc23727382e12a5c7e07bae5a40731ab9751412efba851346bd5c4ed064bac5d10d2befaff89fce6a9c08ad4515cd8f6a7f07894ec93483e6953f97fe642f3450ed69b6a844da5029a13cb8071b210414d17e7df92e93a7989fb1e031e2dffd7f3011c4c18b48c421d312d3cae20faa228f6c03d502cb6370266b5e9c9e24bf2024840e000fb48c9c8d3e57612f5441bb33ea7884cda16c88f2b3e4840abdb44e0eae399f8c2995d1ecbdcf0258de045a4bd429832c22c6e8b85a18ded20477b5784ba167c847cbb315ccdf5a51cc2d576e2fe0c765b752d2991fb72d674fbea374a8e516120e20c9020c84baf214ab58fe0f6734b40e426c8bf00275f7fe2b88109d8af87cbd425dc32e3dfb2c432e5bebcc352f8489ef1730a2c213c5949e50a9154ebc02ac701a470bd4ecfddbd4f5e37e31124ba9bbd', '2027-01-04 19:14:34.311892+00');
INSERT INTO public.line_turns VALUES ('01a2e21f-f649-7425-a142-8342c2718835', '42b1ae97737641a1db39631587dc668b', 'U000000000000000000000000004d6169', '211889549897028704', '\x01a12678b7fac4efd0c0dbf671ab25e09f70409a45b5344126d6618c22da1a22e25949b183d996a24556fd3fff5f8cb137d268dfaa58aa53c42a', '2027-01-04 19:14:35.464425+00');
INSERT INTO public.line_turns VALUES ('01a2e21f-f981-743f-aa01-ea1740172876', '42b1ae97737641a1db39631587dc668b', 'U000000000000000000000000004d6169', NULL, '\x01a12678b73641fd36c3b98c586a3f879d606fbe2611c83f75cad8d047813937d4d75a48722cb5c278f2a9b96ffd9bdc57a15360984c8cfb1feae4192fa6b033cb3640ff', '2027-01-04 19:14:36.129566+00');
INSERT INTO public.login_tries VALUES ('\xe4bfc6d55c63819962a7b7521561ce5d63512bd5cdddd49f126020c15e7b0515', 1, '2027-01-04 19:29:34.387798+00');
INSERT INTO public.login_tries VALUES ('\x592702f058624bd685e6c2455de6fe72e64475e6db1dfdb52eacf66fa1c0e89f', 1, '2027-01-04 19:29:34.390497+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('a9bed544-f2d9-4f5a-8875-3ecdb2e90f25', 1, '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'line-fault:ba59a807e9e996c1a8bc7fab487d86eb:Signatures:499747', 'line-account-fault', '\x01a12678b7d963f77afd7bbfe6cab67b4e92c92397eb480bca446e35814bb1b234bf54c5d741163dae749ceb972de7b600d4868344819ceb444108ab473e4b748e973b738d3d31abc8704d64070d7f595623a797a7ae4eb7d173912962038df37f7cf648890ddd1582289aea40aa813e64f85ab449b7669fa5803b9ecab4bd0834bb735c9eff050f2e141f74d2fd4b7ddb348f29857eefc88624f158f25b6640d71959262a2d72978ed77838aa17ebaccc70e6a7ecae22b5c7ed305ec172b84b837063164ef1b882022064a07c0b1754aed7e95fca3c2fdc1ec432e71e2331ad4496c79e5e4f6f6d1d0db07766e84311d0c89ada49ba', '2027-01-04 19:14:34.319+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('2973cd43-56e6-4277-ae7b-6c6dcee0e909', 2, '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'automation-run-failed:06f30613-434a-467a-9f21-8a72110d2a79', 'automation-failed', '\x01a12678b7a645ba70201219f8e05307a65165b56329903a13f5422c8db43004032e06f6e4aa675bf0fdab3929bbd2c163e5450c0b9a0e993f34e166374d024ee88f2b2c8df64af1678d5977add9ed5ef8fc02d32ecc4f1607052792b30297eec3a0b607d56fab0f25cddd5b7f627af20d31580189476cc64f69620ea39602202aab75e86de641cd3cae4c1dafce9af7c622c6106d590bb62aa1d733639f5458ac95d7b8f6237b0bdb326d8aab154841cbacffaca51fd0cc9ade926a7693d8591191218895d2c99201', '2027-01-04 19:14:35.068+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('44fb8625-5756-4c70-aeee-d9a2ede31679', 3, '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'automation-run-failed:bc2402e0-4b06-46d6-abce-acb885d1fe42', 'automation-failed', '\x01a12678b7f3c7a70d1e0c33f1d00095cf1dcd808dc3aec0290235d6a5e023923052dae5cd6edefcd46a8b7a1913b8631345c2d8e125eb05183bfd83a6972f76539b746d8ce51c0af0e161561a763971e84033e11f3a1801790fa80362c60035d852074d462be00bf3f15f9aa717a76cc76b62e65295db5c8802945da68d384dbed1a039f24044ed5ea1b46798b2094d430cc679bbc9d2f6fefd', '2027-01-04 19:14:35.186+00', NULL);
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (7, 9, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (1, 10, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (5, 11, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (4, 12, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (2, 13, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (6, 14, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (0, 15, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (3, 16, '2027-01-04 19:14:45.13017+00');
INSERT INTO public.personas VALUES ('434f9f59-baad-4888-8519-4e00aa7d0fba', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b76a87d9c8f1442872d027e3be248fd0ecbbfb87563dd77334c5910feb438c08e52985a27bc765918be6c62008996bdc9582324597555651b297c5e8647b881ba56aa9fca892b2ed3ba6bc60d433719009f5d6a0454502b604932a6dde4559a0fbd339ec66a6f4', '2027-01-04 19:14:34.468236+00', '2027-01-04 19:14:34.468236+00');
INSERT INTO public.preferences VALUES ('6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b7c0a1ce9822f8fdf7ee424a50ac2df4e4aa34372b43c5d936be541b880e48a4d4989cce09be6b055751d32d182aaa6228625e3de159eac68b8c7fc8a7134f5b66ff39c2a95b177d669145d3957bcd76438bbad82314c888198db31faaa9ef7e59768bd4057da0b705ea67dd8370df5a81e438e90fec06349612070525ce14');
INSERT INTO public.providers VALUES ('ollama', 'ollama', 'http://127.0.0.1:22837/v1', '\x01a12678b771b819e6323c69d9aad02bf179a4419baca06dbc173b13e4b3d9f1aff83e1f0817ed3b0f37b1a2f3ce52469476f35b');
INSERT INTO public.tokens VALUES ('0840383f-6cc8-4d30-9c7f-2ba18b8e3c26', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'password_link', '\xcc66542cc46e7e95f13630a849254d0fed6e568d46fa887adde0d9b9963aefa3', 'lwp_6ohlr1i6', '', '{}', '2027-01-04 19:14:34.169623+00', '2027-01-07 19:14:34.169623+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('666b1da3-f1e8-4827-a49d-fb48f67542c9', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'api', '\xf907e03411dc4809a0a7e17afc713a2d15bc618181a2badecd70cd2f785693c3', 'lwk_RQUdOfwq', 'First token', '{}', '2027-01-04 19:14:34.160305+00', NULL, '2027-01-04 19:14:34.22301+00', NULL);
INSERT INTO public.users VALUES ('6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 'admin', true, true, NULL, NULL, '2027-01-04 19:14:34.157867+00', '2027-01-04 19:14:34.157867+00');
INSERT INTO public.users VALUES ('0968de87-ce8e-4dde-99d8-56fba630f03b', 'ann', false, true, NULL, '$argon2id$v=19$m=19456,t=2,p=1$tSofPt9fIq2L5xosZIXsag$Gfe/UGgxvp0zxjsvDjxlPyMnxeW675XYztk3cNrA2nE', '2027-01-04 19:14:34.379918+00', '2027-01-04 19:14:34.379918+00');
INSERT INTO public.work_access VALUES (true, true);
INSERT INTO public.work_discarded VALUES ('66a5f22c-ba16-4803-b712-959ab882d1cd', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '2027-01-04 19:14:34.795928+00');
INSERT INTO public.work_messages VALUES ('01a2e21f-f3f4-76ef-9c0d-984c2896e1d7', '47a936b0-70e5-4f44-9f04-d054ab75a977', 0, 'd1fe9fb2-805b-426f-a928-8fdbcb05fea4', '\x01a12678b7a97f1396a5eef2d849cbe13b688ed06f9a6a670a30d982766ad9c91c7d2bbe28cbcf66cacfdb4b3fb465e9de12dc2c3c24c87541e73f92d787b0db24929d518dcb06060a0341abafadbbface98635468c59089c632a7fdf3ab204d36a9f9965ede5482', '2027-01-04 19:14:34.603693+00');
INSERT INTO public.work_messages VALUES ('01a2e21f-f428-7205-89a8-8084a1094832', '47a936b0-70e5-4f44-9f04-d054ab75a977', 1, 'd1fe9fb2-805b-426f-a928-8fdbcb05fea4', '\x01a12678b73f47123c8ead65a8dee761bd349d6b26b2fcc24740818db15b2385ff613c7633fa03063c5356f525747d0dfc3539e170c9ca3d791b7261de468dd16d3152b2f7c58883db061d68d3bb98b91447e205c7ba28e8c8ff5d24d9baa462e328d4a57c808c4092592a64f56b0bd5e1ff8b74bee9a30d20c16e33698119f8e0ced76e15ac47c43fa9028ff8720a57cdbc802f135ce464185d8a8cdf16200a4c7af432a7b35c341a89c02c69f4db7c173073de406cd5628537d512aeb197d66e8e10d537c076995cae002bf035a9228d853113ebeabdad782514f68158f604f1e54914b58a8e42640bc5065c1114bd29037fb91a8a19d9185e8e650471', '2027-01-04 19:14:34.658735+00');
INSERT INTO public.work_messages VALUES ('01a2e21f-f458-7215-a568-5f9568134d6b', '47a936b0-70e5-4f44-9f04-d054ab75a977', 2, 'd1fe9fb2-805b-426f-a928-8fdbcb05fea4', '\x01a12678b798247b8a1ace09f88a9f15c53a1006602536afe37b4ca5121cbd83e65c5b44b6f1deaebbfa50a9c5fc7ede00e262252e50e1b7334a486989d47fc7b9c525b414b770d790ac3e75e5760286b51caa848d6cb297becb3dcb0beb3a750ddb6784b12c5824f724570fb95335cff1c968e3deb27916d96de77c6d539b580cfc2e5bb8ce9729e846f3f1dd2f570d6afa1409e759641764590788a83112f6e81b9fefebde0e855b52c3a0ee3994f9906afd0bfc0de9e7d3e2c4435d6af7e3c17020c5c14079080829a95923780673d9db', '2027-01-04 19:14:34.707412+00');
INSERT INTO public.work_messages VALUES ('01a2e21f-f469-73ee-8a28-2251e764f8b4', '47a936b0-70e5-4f44-9f04-d054ab75a977', 3, 'd1fe9fb2-805b-426f-a928-8fdbcb05fea4', '\x01a12678b7f0ca4f061f8884908357fe67e62acad80f22406b34fca746787d0eeeaa7666229364b18f3c35cc00aadc806c415957d302347325b35cc239b861ebf93682111132c9a77ce54ab709d5f587e77d2477f3225989f6d3cc116fd0c6ba7bfe7392a1fb', '2027-01-04 19:14:34.726038+00');
INSERT INTO public.work_messages VALUES ('01a2e220-0745-74b6-8deb-8e4b17e40b0d', '8e566bbd-a192-40be-bf49-417b6efecda6', 0, '6600f55d-ce01-4fa3-89ce-b9961b6f1e2d', '\x01a12678b7a0072da815002ba1fd2e8354ef942702c8a71055fbec6c8c58d63017156e436ac8826c9cbb97cec6bd8fc1e4b429fdf3d86c6f231d32a866f939b52fa01dd5ce1c37d22fa57f08c0031188887f01399ce91a68652111936f40efa2dfc6a8c83bf94708', '2027-01-04 19:14:39.553407+00');
INSERT INTO public.work_policies VALUES ('aed8e428-2e13-46ef-9d26-2e5af3c3eac3', 'Offline', '{}', '2027-01-04 19:14:34.582372+00', '2027-01-04 19:14:34.582372+00');
INSERT INTO public.work_previews VALUES ('47a936b0-70e5-4f44-9f04-d054ab75a977', 'ed1d2007-6704-4156-add3-2f64f5e468f1', 'running', '2027-01-04 19:14:52.839987+00');
INSERT INTO public.work_retention VALUES ('6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 30);
INSERT INTO public.work_runs VALUES ('d1fe9fb2-805b-426f-a928-8fdbcb05fea4', '47a936b0-70e5-4f44-9f04-d054ab75a977', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'completed', '\x01a12678b7faf05872b5324b7fa623eff6b93a37a9a3cbfab3b1d730a30f8791784432327b4778fe1902062ecdfd238d0d720af6690052a122b212f439ecb55f15690bc2e2afc85d789c0cf52d069ff258183af976c45590d17c0e5cb6ea049c08cfa9e0098a38d27d9dff09eeec85b541473d9ecb28d0a113223cd4', '2027-01-04 19:14:34.603693+00', '2027-01-04 19:14:34.629127+00', '2027-01-04 19:14:34.726038+00');
INSERT INTO public.work_runs VALUES ('6600f55d-ce01-4fa3-89ce-b9961b6f1e2d', '8e566bbd-a192-40be-bf49-417b6efecda6', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'running', NULL, '2027-01-04 19:14:39.553407+00', '2027-01-04 19:14:39.573352+00', NULL);
INSERT INTO public.work_tasks VALUES ('47a936b0-70e5-4f44-9f04-d054ab75a977', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b758584abd927515e8750d20fa86d299787d06a4a6e0628c8a00ab491f5d67d5ba561bbbb788589ab18127134e7ac68ac82805267f8dd9', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'aed8e428-2e13-46ef-9d26-2e5af3c3eac3', false, false, 4, 670, 8192, DEFAULT, '2027-01-04 19:14:34.603693+00', '2027-01-04 19:14:34.726038+00');
INSERT INTO public.work_tasks VALUES ('8e566bbd-a192-40be-bf49-417b6efecda6', '6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', '\x01a12678b75d1eb65d8c9d99e4c907771221fac2d41ca3858cea618c74596ac272376401bd6f0bf7e65a07989f8b53cd625cd560afd51c082aad8d', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', NULL, false, false, 1, 104, 0, DEFAULT, '2027-01-04 19:14:39.553407+00', '2027-01-04 19:14:39.573352+00');
INSERT INTO public.work_usage VALUES ('6cea7b9a-6cd2-4e5d-8ba3-f57a5653ffd9', 25350);
INSERT INTO public.workers VALUES ('09a92353-ce99-4756-afcc-ef640f0a40c6', '2027-01-04 19:14:45.13017+00');
SELECT pg_catalog.setval('public.deliveries_position_seq', 6, true);
SELECT pg_catalog.setval('public.notifications_position_seq', 3, true);
SELECT pg_catalog.setval('public.partition_leases_epoch_seq', 16, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.ai_reply_counts
    ADD CONSTRAINT ai_reply_counts_pkey PRIMARY KEY (webhook_id, user_id);
ALTER TABLE ONLY public.auto_responses
    ADD CONSTRAINT auto_responses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.automation_days
    ADD CONSTRAINT automation_days_pkey PRIMARY KEY (automation_id, day);
ALTER TABLE ONLY public.automation_runs
    ADD CONSTRAINT automation_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.automation_texts
    ADD CONSTRAINT automation_texts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.automation_traces
    ADD CONSTRAINT automation_traces_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.automations
    ADD CONSTRAINT automations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_session_id_position_key UNIQUE (session_id, "position");
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.delivery_turns
    ADD CONSTRAINT delivery_turns_pkey PRIMARY KEY (webhook_id, destination, chat, "position");
ALTER TABLE ONLY public.encryption_keys
    ADD CONSTRAINT encryption_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.handoff_offers
    ADD CONSTRAINT handoff_offers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.handoff_offers
    ADD CONSTRAINT handoff_offers_webhook_id_user_id_key UNIQUE (webhook_id, user_id);
ALTER TABLE ONLY public.handoff_outbox
    ADD CONSTRAINT handoff_outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.handoffs
    ADD CONSTRAINT handoffs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.key_holders
    ADD CONSTRAINT key_holders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.line_accounts
    ADD CONSTRAINT line_accounts_pkey PRIMARY KEY (line_oa_id);
ALTER TABLE ONLY public.line_accounts
    ADD CONSTRAINT line_accounts_webhook_id_key UNIQUE (webhook_id);
ALTER TABLE ONLY public.line_chats
    ADD CONSTRAINT line_chats_pkey PRIMARY KEY (webhook_id, chat_id);
ALTER TABLE ONLY public.line_event_counts
    ADD CONSTRAINT line_event_counts_pkey PRIMARY KEY (webhook_id, hour);
ALTER TABLE ONLY public.line_faults
    ADD CONSTRAINT line_faults_pkey PRIMARY KEY (webhook_id, kind);
ALTER TABLE ONLY public.line_hash_copies
    ADD CONSTRAINT line_hash_copies_pkey PRIMARY KEY (webhook_id);
ALTER TABLE ONLY public.line_turns
    ADD CONSTRAINT line_turns_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.login_tries
    ADD CONSTRAINT login_tries_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_user_id_dedup_key_key UNIQUE (user_id, dedup_key);
ALTER TABLE ONLY public.partition_leases
    ADD CONSTRAINT partition_leases_epoch_key UNIQUE (epoch);
ALTER TABLE ONLY public.partition_leases
    ADD CONSTRAINT partition_leases_pkey PRIMARY KEY (partition);
ALTER TABLE ONLY public.personas
    ADD CONSTRAINT personas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT preferences_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_access
    ADD CONSTRAINT work_access_pkey PRIMARY KEY (is_only_row);
ALTER TABLE ONLY public.work_discarded
    ADD CONSTRAINT work_discarded_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY public.work_messages
    ADD CONSTRAINT work_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_messages
    ADD CONSTRAINT work_messages_task_id_position_key UNIQUE (task_id, "position");
ALTER TABLE ONLY public.work_policies
    ADD CONSTRAINT work_policies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_previews
    ADD CONSTRAINT work_previews_id_key UNIQUE (id);
ALTER TABLE ONLY public.work_previews
    ADD CONSTRAINT work_previews_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY public.work_retention
    ADD CONSTRAINT work_retention_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.work_runs
    ADD CONSTRAINT work_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_runs
    ADD CONSTRAINT work_runs_task_id_first_message_key UNIQUE (task_id, first_message);
ALTER TABLE ONLY public.work_tasks
    ADD CONSTRAINT work_tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work_usage
    ADD CONSTRAINT work_usage_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX ai_reply_counts_day_idx ON public.ai_reply_counts USING btree (day);
CREATE INDEX auto_responses_line_oa_id_id_size_keyword_bytes_idx ON public.auto_responses USING btree (line_oa_id, id) INCLUDE (size, keyword_bytes);
CREATE INDEX automation_days_day ON public.automation_days USING btree (day);
CREATE INDEX automation_runs_automation ON public.automation_runs USING btree (automation_id, status, scheduled_for);
CREATE INDEX automation_runs_deadline ON public.automation_runs USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE INDEX automation_runs_delivering ON public.automation_runs USING btree (id) WHERE delivering;
CREATE INDEX automation_runs_line_user ON public.automation_runs USING btree (line_user_id) WHERE (line_user_id IS NOT NULL);
CREATE INDEX automation_runs_user ON public.automation_runs USING btree (user_id, status, scheduled_for);
CREATE INDEX automation_traces_line_user ON public.automation_traces USING btree (line_user_id);
CREATE INDEX automation_traces_session ON public.automation_traces USING btree (session_id) WHERE (session_id IS NOT NULL);
CREATE INDEX automation_traces_task ON public.automation_traces USING btree (work_task_id) WHERE (work_task_id IS NOT NULL);
CREATE INDEX automations_due ON public.automations USING btree (next_run_at) WHERE (next_run_at IS NOT NULL);
CREATE INDEX automations_recipient ON public.automations USING btree (((deliver_to ->> 'to'::text))) WHERE (deliver_to IS NOT NULL);
CREATE INDEX automations_user ON public.automations USING btree (user_id);
CREATE INDEX chat_sessions_idle ON public.chat_sessions USING btree (updated_at) WHERE (NOT pinned);
CREATE INDEX chat_sessions_persona ON public.chat_sessions USING btree (persona_id) WHERE (persona_id IS NOT NULL);
CREATE INDEX chat_sessions_user ON public.chat_sessions USING btree (user_id, updated_at, id);
CREATE INDEX deliveries_dead_at_idx ON public.deliveries USING btree (dead_at) WHERE (dead_at IS NOT NULL);
CREATE INDEX deliveries_expr_idx ON public.deliveries USING gin (((chats || mentions))) WITH (gin_pending_list_limit='64');
CREATE INDEX deliveries_parked_at_idx ON public.deliveries USING btree (parked_at) WHERE ((dead_at IS NULL) AND (last_error IS NOT NULL));
CREATE INDEX deliveries_webhook_id_destination_can_wait_due_at_idx ON public.deliveries USING btree (webhook_id, destination, can_wait, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX deliveries_webhook_id_destination_parked_at_idx ON public.deliveries USING btree (webhook_id, destination, parked_at) WHERE (dead_at IS NULL);
CREATE INDEX deliveries_webhook_id_expr_position_idx ON public.deliveries USING btree (webhook_id, ((dead_at IS NULL)), "position");
CREATE INDEX deliveries_webhook_id_idx ON public.deliveries USING btree (webhook_id) WHERE (dead_at IS NOT NULL);
CREATE INDEX handoffs_ended_at_idx ON public.handoffs USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE UNIQUE INDEX handoffs_partition_webhook_id_user_id_idx ON public.handoffs USING btree (partition, webhook_id, user_id) WHERE (ended_at IS NULL);
CREATE INDEX handoffs_user_id_webhook_id_started_at_idx ON public.handoffs USING btree (user_id, webhook_id, started_at);
CREATE INDEX handoffs_webhook_id_id_idx ON public.handoffs USING btree (webhook_id, id);
CREATE INDEX handoffs_webhook_id_id_idx1 ON public.handoffs USING btree (webhook_id, id) WHERE (ended_at IS NULL);
CREATE INDEX jobs_due ON public.jobs USING btree (lane, due_at) WHERE (finished_at IS NULL);
CREATE INDEX jobs_finished ON public.jobs USING btree (finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX line_accounts_owner_id_idx ON public.line_accounts USING btree (owner_id);
CREATE INDEX line_accounts_partition_deleted_at_idx ON public.line_accounts USING btree (partition, deleted_at);
CREATE INDEX line_chats_heard_at_idx ON public.line_chats USING btree (heard_at);
CREATE INDEX line_chats_webhook_id_kind_heard_at_chat_id_idx ON public.line_chats USING btree (webhook_id, kind, heard_at DESC, chat_id);
CREATE INDEX line_event_counts_hour_idx ON public.line_event_counts USING btree (hour);
CREATE INDEX line_turns_webhook_id_said_at_idx ON public.line_turns USING btree (webhook_id, said_at);
CREATE INDEX line_turns_webhook_id_user_id_id_idx ON public.line_turns USING btree (webhook_id, user_id, id);
CREATE INDEX login_tries_reset ON public.login_tries USING btree (resets_at);
CREATE INDEX notifications_user ON public.notifications USING btree (user_id, created_at);
CREATE INDEX personas_user ON public.personas USING btree (user_id);
CREATE INDEX tokens_user ON public.tokens USING btree (user_id, kind, created_at);
CREATE INDEX users_admins ON public.users USING btree (id) WHERE is_admin;
CREATE UNIQUE INDEX users_username ON public.users USING btree (lower(username) COLLATE "C");
CREATE UNIQUE INDEX work_policies_name ON public.work_policies USING btree (lower(name));
CREATE INDEX work_previews_alive ON public.work_previews USING btree (alive_until);
CREATE UNIQUE INDEX work_runs_active ON public.work_runs USING btree (task_id) WHERE (finished_at IS NULL);
CREATE INDEX work_tasks_policy ON public.work_tasks USING btree (policy_id) WHERE (policy_id IS NOT NULL);
CREATE INDEX work_tasks_stored ON public.work_tasks USING btree (user_id) WHERE (NOT is_automated);
CREATE INDEX work_tasks_user ON public.work_tasks USING btree (user_id, updated_at, id);
CREATE TRIGGER count_added AFTER INSERT ON public.work_tasks REFERENCING NEW TABLE AS tasks FOR EACH STATEMENT EXECUTE FUNCTION public.count_work_usage();
CREATE TRIGGER count_deleted AFTER DELETE ON public.work_tasks REFERENCING OLD TABLE AS tasks FOR EACH STATEMENT EXECUTE FUNCTION public.count_work_usage();
CREATE TRIGGER count_grown AFTER UPDATE ON public.work_tasks FOR EACH ROW WHEN ((new.bytes <> old.bytes)) EXECUTE FUNCTION public.count_work_usage();
CREATE TRIGGER delete_runs AFTER DELETE ON public.automations FOR EACH ROW EXECUTE FUNCTION public.delete_runs();
CREATE TRIGGER discard_workspace AFTER DELETE ON public.work_tasks FOR EACH ROW EXECUTE FUNCTION public.discard_workspace();
ALTER TABLE ONLY public.auto_responses
    ADD CONSTRAINT auto_responses_line_oa_id_fkey FOREIGN KEY (line_oa_id) REFERENCES public.line_accounts(line_oa_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_days
    ADD CONSTRAINT automation_days_automation_id_fkey FOREIGN KEY (automation_id) REFERENCES public.automations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_texts
    ADD CONSTRAINT automation_texts_id_fkey FOREIGN KEY (id) REFERENCES public.automations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_traces
    ADD CONSTRAINT automation_traces_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automation_traces
    ADD CONSTRAINT automation_traces_work_task_id_fkey FOREIGN KEY (work_task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.automations
    ADD CONSTRAINT automations_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_persona_id_fkey FOREIGN KEY (persona_id) REFERENCES public.personas(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.line_accounts
    ADD CONSTRAINT line_accounts_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.users(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.personas
    ADD CONSTRAINT personas_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT preferences_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_messages
    ADD CONSTRAINT work_messages_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_previews
    ADD CONSTRAINT work_previews_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_retention
    ADD CONSTRAINT work_retention_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_runs
    ADD CONSTRAINT work_runs_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.work_tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_tasks
    ADD CONSTRAINT work_tasks_policy_id_fkey FOREIGN KEY (policy_id) REFERENCES public.work_policies(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.work_tasks
    ADD CONSTRAINT work_tasks_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work_usage
    ADD CONSTRAINT work_usage_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
