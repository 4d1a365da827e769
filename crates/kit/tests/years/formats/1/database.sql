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
    seen boolean DEFAULT false NOT NULL,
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
CREATE TABLE public.workers (
    id uuid NOT NULL,
    alive_until timestamp with time zone NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'encryption', '2027-01-04 15:58:46.219916+00', true, '\x17b54ee1e1e3cf165b4e43b5653e37ee81aac3f03f473a4ca4da67981c3da4125638848b475920ed53fca63a65da357d', 5971171);
INSERT INTO public._sqlx_migrations VALUES (2, 'users', '2027-01-04 15:58:46.227282+00', true, '\x6f0f0016352210f445ef64d64fb15a896068285408954ff0b18ec56a9edb7cb553f12c10e85f10784a6813424b738be0', 6202975);
INSERT INTO public._sqlx_migrations VALUES (3, 'notifications', '2027-01-04 15:58:46.234099+00', true, '\x9ab313b7fde0eda080ab8ddb30676a324100da3dbf4db86f3f93f6fc12e82084d231a154c9d3302276a027c2cc1db5d5', 3700846);
INSERT INTO public._sqlx_migrations VALUES (4, 'models', '2027-01-04 15:58:46.241973+00', true, '\xe641d1e2003dcc0443a82cab128d15b72a4fb74f3a1fa4adeedc9be698ee7828d90bcc2a6d350ed12d7b8464505681fc', 12479239);
INSERT INTO public._sqlx_migrations VALUES (5, 'chat', '2027-01-04 15:58:46.254275+00', true, '\x5c742ab4fd63d6f52895d41d56d6859d7af795f6ebead2456284fd3f11555a5998cbde2c1e357caf93918ca7a933fd93', 6905356);
INSERT INTO public._sqlx_migrations VALUES (6, 'jobs', '2027-01-04 15:58:46.261423+00', true, '\x3941666132d070a6d510390d75eeb756ade7d475bafbc1946811a96f0c4d71865a6954af4b8490fc92797348e6d8a77e', 4503356);
INSERT INTO public._sqlx_migrations VALUES (7, 'work', '2027-01-04 15:58:46.266581+00', true, '\xc80521e003d2b2003f6278e2e50e508ba4b9fb7a349028fcc0da166373abd5042960fc43fbaef8474f50bc5bd2d67919', 38227372);
INSERT INTO public._sqlx_migrations VALUES (8, 'automations', '2027-01-04 15:58:46.306294+00', true, '\x893441e83aca7b449f38aca9127bf8b483914eeee3846d6a31b1b20cebd516022908c7de081ab7d796c0d0cf01ac95c0', 21058176);
INSERT INTO public._sqlx_migrations VALUES (9, 'automation runs', '2027-01-04 15:58:46.33341+00', true, '\x83039ca0c88cb27a721e1a013404385e5ff260d2c8337562bd8ed66bddf510718c5f8eb6762557bcef3adb7a468242b0', 17074861);
INSERT INTO public._sqlx_migrations VALUES (10, 'partitions', '2027-01-04 15:58:46.353895+00', true, '\xff17eb72d94b1365d667a02e90a046253c73c67f92e38c902b4acd6c41af204f61ccbbffcde6cc93c9c2dee33f829a2e', 13950880);
INSERT INTO public._sqlx_migrations VALUES (11, 'line accounts', '2027-01-04 15:58:46.375106+00', true, '\xa527973722b4c9a46898ba5ca124952bb6d6395126275e253d4cacbce1d0e6c9e606bb3e6bc0df9355111f55b862b638', 15271729);
INSERT INTO public._sqlx_migrations VALUES (12, 'deliveries', '2027-01-04 15:58:46.387953+00', true, '\x3b3801b942102dbf1c4476b80aaa26d9ebe1c8b637be93c9d4eb81310381a13b9f31f24ecb3c185ec4503478e7bfe8f0', 13430108);
INSERT INTO public._sqlx_migrations VALUES (13, 'handoffs', '2027-01-04 15:58:46.402131+00', true, '\xe31d87184806d179f9fe0f88561589b2869180fa1895118d65f56f93e0acba81687711b74fb2e79006a4f3bd8609b6fe', 8577084);
INSERT INTO public._sqlx_migrations VALUES (14, 'responder', '2027-01-04 15:58:46.410906+00', true, '\x8d1292fbc848594c5f9ba76255eafe4c1c2ffdf5aa6b08c0d001bdb841a073ec36a7c469eab42ac3ce125a43a33fd9ee', 23879448);
INSERT INTO public.ai_reply_counts VALUES ('0c4f99131952f3caa7130136249ec129', 'U000000000000000000000000004d6169', '2027-01-04', 1);
INSERT INTO public.ai_reply_counts VALUES ('0c4f99131952f3caa7130136249ec129', '', '2027-01-04', 1);
INSERT INTO public.auto_responses VALUES ('01a2e16c-d096-7224-ac15-e10d0bb06252', 6652947439902501, '\x01a12678b79d3a5b156a2376336f0e04263d4cd78017a7edee578654b965681b635c2adc10bae916f623df435c708f2617ae2552e1be2f6737cc7240766adb07298fc61ffac7cbb0650ec89c6baf9f1acd792c1e12423873bf3b3155dc053b8ff9c90c7ca18cddde7f26949bdd7b32c7dfb4d21a0e00', 0, DEFAULT);
INSERT INTO public.automation_clock VALUES ('2027-01-04 15:59:00+00');
INSERT INTO public.automation_days VALUES ('1c614ade-4044-47f4-8d01-b667fe557c6a', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_days VALUES ('ed622e29-c104-4c93-b58f-b9cf3d8db441', '2027-01-04', 0, 1, 1);
INSERT INTO public.automation_runs VALUES ('7d822844-4799-404d-b369-6ed28866a544', '1c614ade-4044-47f4-8d01-b667fe557c6a', '80263bf5-6fa5-4547-b07d-65244bed38d0', 'manual', 'failed', '2027-01-04 15:58:50.159+00', NULL, '2027-01-04', false, '2027-01-04 15:58:50.159796+00', '2027-01-04 15:58:50.181835+00', '2027-01-04 15:58:50.277296+00', '6eb6c4ed-ab35-51df-ab53-cb7559de8874', '25f5f0b7-d9f9-4517-9bb2-e56d026b24b8', NULL, NULL, false, NULL, NULL, 'provider-refused', '\x01a12678b78f44803999c0da01c9a1905e5ec909a200c48d7eb770aeae9d8d98577702f21be87c3d465e839927551e7e16c62b5ed31bbf7f1e692ff36b09b2f17cc8058608575f861e2cde104dcb90243cbafec011aded4be385c5bf613aa2b863f26759deffed011c92c88d3f4c92a8cfc3');
INSERT INTO public.automation_runs VALUES ('37abdbe2-4fdc-4227-b286-bc6e02bdaebe', 'ed622e29-c104-4c93-b58f-b9cf3d8db441', '80263bf5-6fa5-4547-b07d-65244bed38d0', 'event', 'failed', '2027-01-04 15:58:50.52+00', NULL, '2027-01-04', false, '2027-01-04 15:58:50.520548+00', '2027-01-04 15:58:50.589911+00', '2027-01-04 15:58:50.791194+00', 'a7da0257-2013-5913-97d9-337a87917cf0', 'b433222c-ca34-4e11-a7bd-233198f55303', NULL, NULL, false, 6652947439902501, 'U000000000000000000000000506c6f79', 'delivery-refused', '\x01a12678b708ba555c8f9b27cf6e6ba4915d45906a05be69c8f21462246aa99a4495944cc4d7f65cdfae682ebb1658400f2be8d97ce6682d48b4036c19ff86b62be10046aca9b5e5f9fb401c8c4e124e9d231b63df54fff3b17467f63f00f3f122d8f9b4958264adbd84f70403b8fdea69cd190d3dcd44');
INSERT INTO public.automation_runs VALUES ('a96c4100-8430-4936-af44-b43e4f17101e', '1c614ade-4044-47f4-8d01-b667fe557c6a', '80263bf5-6fa5-4547-b07d-65244bed38d0', 'manual', 'queued', '2027-01-04 15:58:56.138+00', '2027-01-04 16:28:56.138223+00', '2027-01-04', false, '2027-01-04 15:58:56.138223+00', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL);
INSERT INTO public.automation_texts VALUES ('7b3930e3-5a29-4ef7-aab8-e137f7687266', '\x01a12678b739c9b3fbc0bf8de6ad44ca17fb152581fae67ad34622e57773e9ddef1de76e1b4cd0caca639184f6c99b0e271b36bf6c', '\x01a12678b76d3879dc0a6e78d2a7503111a455c8d0934d5a70619f630b96108291c4eacdf05aff7a11f706c4e49904b8bc918bc691dd9fb72f801468', '\x01a12678b775cfb7820ff71b796245cce40e28e6b53e4dda63877466bf7abcdaedd17ecc91cfdf7ea4458d3f439f8d183fc6e0a37c42405e67a1c2ee8d549004df227d375098d50cdacb0c6afb04dde7fcc086d6226907e006dff5cc42e4ef65acea19eb5ce6e58078d4057a88e7faf15742736d98d1f8fab920cd');
INSERT INTO public.automation_texts VALUES ('1c614ade-4044-47f4-8d01-b667fe557c6a', '\x01a12678b746b34acc16e0859f422d42b32ecc1194bb950238bf7bbda908a32cd7542392af1562558777b0ee3d85b52ab3409f', '\x01a12678b79df61c69fd2d3c416106a6d9592280cd1e970177490ddc46e5e165e3d04a8ce8cd443f0e12463363174d6f187f3a93212c6d46a9a4ba2a', NULL);
INSERT INTO public.automation_texts VALUES ('ed622e29-c104-4c93-b58f-b9cf3d8db441', '\x01a12678b7472f2a6200a0e4b184e3ebbed423f5e7cd96b6832e69f54a1cef031c137a0d276f20d4c2525713906a12482cfb8dac', '\x01a12678b7de65606454be2a3c720105a11b22fd0bdcdc47febd48088fbdb775f7c8a936e9d97525fa179a91a79e0fab5d85f4aa4ff8994ae2439860', NULL);
INSERT INTO public.automation_traces VALUES ('37abdbe2-4fdc-4227-b286-bc6e02bdaebe', '80263bf5-6fa5-4547-b07d-65244bed38d0', 6652947439902501, 'U000000000000000000000000506c6f79', 'b433222c-ca34-4e11-a7bd-233198f55303', NULL, false, NULL);
INSERT INTO public.automations VALUES ('7b3930e3-5a29-4ef7-aab8-e137f7687266', '80263bf5-6fa5-4547-b07d-65244bed38d0', '[{"kind": "cron", "expression": "0 9 29 2 *"}]', 'Asia/Bangkok', NULL, NULL, 'paused', 'chat', 'app', 'allow', NULL, NULL, NULL, '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 15:58:50.034106+00', '2027-01-04 15:58:50.099945+00');
INSERT INTO public.automations VALUES ('1c614ade-4044-47f4-8d01-b667fe557c6a', '80263bf5-6fa5-4547-b07d-65244bed38d0', '[{"kind": "manual"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, NULL, '1970-01-01 00:00:00+00', 0, 0, NULL, NULL, NULL, '2027-01-04 15:58:50.139417+00', '2027-01-04 15:58:50.139417+00');
INSERT INTO public.automations VALUES ('ed622e29-c104-4c93-b58f-b9cf3d8db441', '80263bf5-6fa5-4547-b07d-65244bed38d0', '[{"kind": "event", "event": "line-follow"}]', NULL, NULL, NULL, 'active', 'chat', 'app', 'allow', NULL, NULL, '{"to": "C1", "lineOaId": 6652947439902501}', '2027-01-04 15:58:50.520548+00', 1, 0, NULL, NULL, NULL, '2027-01-04 15:58:50.389362+00', '2027-01-04 15:58:50.389362+00');
INSERT INTO public.chat_messages VALUES ('a148262d-f2d9-5b6d-a8f4-01b09961bf38', '100a19a0-0e0a-443b-91e6-50419183cea1', 1, false, '\x01a12678b74392f8874ede69e43451d99c3cd8339d4aec3c2c2dc0943b1652d944c65d010669bfbc6d0fcde4ab0487c92921c8767b893e8b3f489edbbe3d669c3013db85ab81465aec278a7b58cb26c6c5f438eb49ada9a33b6fcbde0d8d792a505eb009d8fd34dbde85289cdffc2bcdb54a2a87fc65e52c874f2d4e85861d0f38e70db3ab4b1bf7310878e8a96f3f4e9aa9f92c06c4e780a05249316effee37409d62533a3e563a8805928c0183bafaa4e597048fc196ad0fc627df1e596d3df38cd6b9b70b31215ae0b806bf92ab8139acb43512de');
INSERT INTO public.chat_messages VALUES ('ebc140fa-b0c6-5620-a992-d91a3fdc9228', '100a19a0-0e0a-443b-91e6-50419183cea1', 2, false, '\x01a12678b7b61ee9b5c340661be00e1fd0c606854d8aea55375ba3bab53cedf0c54cd4574ecb4019626535e594a16f24acfe0a1f94e1c280fb59cad9f6f974a5df73fbfe4108989b095ef5bdee932363d5e53e5c5fa6e1d0bc6b2f69ed75c310084d292d71e17ad90516f231a183354dac54263d9c0a39482bded03fc555e385759c603fa3cc0117056d37b7804e17f6fd0acf94285191f4f1e11460a2191ebe4f855dfb88dc0d30470370ef7dc7d89ad50c792ac9a4a5aadf21190f80c2127cbee6c4079a710a25');
INSERT INTO public.chat_messages VALUES ('66423715-30b9-5d08-8c5f-907a40360bde', '100a19a0-0e0a-443b-91e6-50419183cea1', 3, false, '\x01a12678b787c625652a37f435448dc5f69e62b4a24dea4d38da8c9d3e08d9c81e89a1f2c29ec67b32b5ab8ae53b9aa3ea6a4f368f0c445a0caa0a0819364682abc4a26f03aa3c259d94515f6c9c335e3222b771419f91ba98007d4f51aa5263b010753bb1bc327135de4a3927632ebb84836d965f8a0af1aaa2b91873d0f82e570a9eaffa342246bcf6bc64dbc23fae3602fcd1150ee883990ab1cc57c21b7809f0b82b17f7f17a2e2e15951df0dd1237120add1a2303fed2313afd06c3634cec94ea5d9c2994955849cb9edd85de2c62deb386b7a0ffaedadeacfc8fd23f391b3b0e96a4992a54f81fa128d0f342cd4eea34eb2de6d60925381e51275d52ce62914bb63821afc63d95ae02bb0469dd0d06b18a72ea04fe3924788c26564f');
INSERT INTO public.chat_messages VALUES ('57887c7e-97b1-5cda-8f96-26a244091811', '25f5f0b7-d9f9-4517-9bb2-e56d026b24b8', 1, false, '\x01a12678b7c2236d8437ef0cb898a359637abf3cbdd58d05829ca35a2a6693744fe0d77b4764201ba41a056cf42c34faae31b3362e00b2e245c63da69ea19d6165c3d279f90071e5dbfb51b542c10ad30f2e5fdb227d0f1ee3b0855f5bebd08e7ed12d2ecf70541167400ffb52f9a4757fd9cf24ab2e4328f0be5deb526901bc82db7bd21dce4910991290e4c09194accd070aa3895bf3b05dc919ec2bdaf8186d844fa9d0330d14633d13a1c62004d903e54e894c777ef7f138187be0549e2a8c8d514a044229bd4b7d5fdc9c3ad628e0926d041316');
INSERT INTO public.chat_messages VALUES ('34a55f92-6113-5430-947e-fa3e73fe7963', '25f5f0b7-d9f9-4517-9bb2-e56d026b24b8', 2, false, '\x01a12678b754e80ac49210cb3b16b86027d3d896e4cc053763f48018a34583507f01079cdda3fe98fe2a4e58c1bc298b07bab124f7c974f6652158878ae79ca93ac7f9538565cabc47f6ee7d915eb60e7d453f64851079dea48b6aaa5c2b33048789bf7ebb635a808244ba792a8e7d14866cbabcaed25f61db03d6de572414a7673af9f29a6e01c23832d4aeee47a60554d34e5e4f76d1d34cd405aa29c61f946e606ec29af4f5b020a90a3d78a78b7fe1e3339948d7a3410c76e8927640541a669b52fec0d2c182');
INSERT INTO public.chat_messages VALUES ('f8695c85-e4ed-525b-9080-006d7f2facb8', '25f5f0b7-d9f9-4517-9bb2-e56d026b24b8', 3, false, '\x01a12678b797069042188cc7eb6629b16cc30f1978729be5c1b94bee609b91bc71412c2d54e386e1dbd20c558353e5d2af5027a2fa8f6bf04b407002294d7c521f6f2f26551db6dae7e995130702e18dd253e390be17d22037cda04d1e251bc76b1a15b616e29b0353b4d865cd40f9a29374b97d0e045fdb1d027d5236dd4beb7f2b90056bf010d2f3df3ad2e893110c26581dd22765d62f1f0c63245b016cbc3e1ec2981427c93ea531bd5c32d533a7b5d4fff168fe106ffb12a677e25e33fe26232715d5583606b6a1e94dc4a6050353e754f9a3c2b68676b6357cdf7ef9140e64c7a1caf39e0c97e190ff250f32379b87e7477e66c9d7910caaca14bf748641c34cbce6a6f00a0877977afa3bd9deb3441368c3dd335cf79ef055b349c17293f82250dc3f413bed0313');
INSERT INTO public.chat_messages VALUES ('7b53284a-863b-57d5-b335-ce62d2c4abed', 'b433222c-ca34-4e11-a7bd-233198f55303', 1, false, '\x01a12678b7dd4b8c66b7a4b5c547069cdf892af1912d0dbda337064d07c6d2c2769876f259057a092c56c0f0e07e8a44e1b9e03e721db81147056f7dd0a81c590b21468488c992d643b777616fa45b7d554afc18416d1d66e62861de3410f4578b5f2422a559847d03127ac12864e1b22823df667c4c10755456599aab9044c9d17acee089d444c8dd8e836841514e7485de5acf0d87f63b566cf5e7a0c022795b0bb6e5e03142848836064274844a14097707c53223c513fffd5fce2fbd19177ab5da929d1b360fe3d0094e4f308000fc05f52b5e22');
INSERT INTO public.chat_messages VALUES ('4034f2f2-152a-573c-8ad9-854b6dbae31d', 'b433222c-ca34-4e11-a7bd-233198f55303', 2, false, '\x01a12678b720bc9e228de1ecb2ecc513b5754c0b453581af8ae09a080daa36f8a19c515fda0ae4fd911a03d8776e8f9956495328ca222c874bb5f26b73342fd018f1e55e774aa9da690667261000c564facdc501cdd0718b6098f7208ba413f791b6734d76ed3345b2ac53982c4b492c46e9112e68ccee0b7d3e6378b45489b2807832ab9d453484ee604719d33907118fa1b8899e4fa198dc867f8b74f624a9ebf64c47ad7eba18b7c42b4dc2a668c13c118445c16da6e4d068123377817a40f51a87e6fb46b50c96f86bf14fa37377449dfc96145413f33eb2366aae7b5da7b4ed865a08472a6ca82aa9adcb705feb267aa5a7767ddf832803074b3d395e693ccc471040927ecec7068dbe869cd993c554532d7ff0ad86e8a37312a4244b88e0bacfee32ee06e1be58beb6e979d068475fa15a2d9f52c51b19273e6002f5826571fa686eb0d8d36b0307c5e586a7e98730e3d582d57496affef4345f67d6c701a7cc8e2b8b8a2bf08eba37f46a6c9c9c46ee8d518c1ced4eb38837c185e1852ae94583d94cb2ceb42fd1e732c200b5765193a3');
INSERT INTO public.chat_messages VALUES ('19285758-7390-5b1d-a2e2-b7c99a92bc87', 'b433222c-ca34-4e11-a7bd-233198f55303', 3, false, '\x01a12678b7fac0ff0427d085e26c36021e7de084ed2371a3e024fb8b47da9b5589263aa44b40f45cd9b5aaba7a3b368327df1b607c21558ddf516dabc6d5c0208c4d478687ddd182384af0db4fd970c6dda055d0eb47cb9e9e46c665000b11f7fa2202a85ab27147a9f00b2d329979e8e963d46b427b62edb187dc20146053d9389af403ac7687f36ef6e68784a2cc487ca48c76d783c180a7f39451393266bd010707193e616fbe840b587f8c18807b214f3a3d23a04e1015f38d220fee5afb39445f74025a9d8bd5bfe2263295d225e8e3ce334b201ccac01965c49e9552f39c1f7259ee1833e4f9fedad1f88a49df2a190d7f0521529926a95a49adc24d88a23b017f22507bf85c6f91ba5145b4e66ba6164eed490be06cee7116785128f5927130abdaef8bf279264837c77b4683a03816f7451ea5e3c38e588f0491dfbd41cb099f844e0bb8e078c30cc01b2e434a904f69a63466af23cdc90489cbdef628b59e275d47b08900bf95be4a62630ff00303f0911dc4fac63d2b894be8098a1902010f5c4ed1886c4ea85bf8abf4c29b0cc789dde6af3d525841cdd4c3ed28382083563f69b18da1bc21f73061426057c1a380e6892302f6660363223452429aa38ed559ebeb855dfe546fd719becc35d0e4d7086ad73af39fe2d5b9aa75af143af937a80313504ede7f37fd4aeec7dc81');
INSERT INTO public.chat_messages VALUES ('cda1f3a8-c255-5672-8670-aabc5610b56d', '100a19a0-0e0a-443b-91e6-50419183cea1', 4, false, '\x01a12678b7580c460e14aed02ea2d58f85e9d0bfa6e11026d711bd2f6725147b04a571bb2538c22e96bdd684dafd22cab35f7ab34482fee9413f74ad8fcd3cbb60c66f8afda40b729acc4a42009ad4f3e652536fb873021741362d0415d9a3bf1fe21cad024d4ebae54ccc0bd694780c0daa6d609a1337e8a7578112d0cc3fd033e9499e231872c37b4c482e4f99b4f6ac58ad4ad428df69d359fe5c6c851575cc5b93fcb052ae2e132a11524622fe73b3ce2c451c3713b997b1fcd122e1e517');
INSERT INTO public.chat_messages VALUES ('4f6063fe-308d-533f-a56b-3715de31e8b9', '100a19a0-0e0a-443b-91e6-50419183cea1', 5, true, '\x01a12678b76d546ea3afaa16970c0513a765b608b889ab6aad16ca894c342a1e08762501736d27aa73e2bc383e23f4b94e6eb2d24697a3131e8475e30f6d84e36dc9caf258b50cbca8995e8b81dd2488eb1bb0157ea11f80ae4b2ced3cac764dfe81f28237a0f03e70188a3a8c6cf7733402b0a410a7f1d45f85dac8c89d852f69d850fbe61bbd03887164d3ac0c676d63aa2e6d6e41852c2c35809eccec741ca9d125ec13d416e120e2dba0119a1b3e6c1a79a7e1d0113290');
INSERT INTO public.chat_sessions VALUES ('25f5f0b7-d9f9-4517-9bb2-e56d026b24b8', '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b7ee1d656fbf4e06f474e7f9d749ed507d666729f32c137525e80b130310be4ec94c0b21cc759e1dc497ac0f54e6cdcba2af6900f0acdbc25ab87b59', 'simulated', NULL, NULL, false, false, '2027-01-04 15:58:50.181835+00', '2027-01-04 15:58:50.277296+00');
INSERT INTO public.chat_sessions VALUES ('b433222c-ca34-4e11-a7bd-233198f55303', '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b776b112b8d6c1461ede3e4f0901b9aed92e7610fe82fa7f005efbf81dc558c2690d59e4eb3d9f371a10b9ab1b10dbeed4a73b33ad4154e837e51a7a46', 'simulated', NULL, NULL, false, false, '2027-01-04 15:58:50.589911+00', '2027-01-04 15:58:50.640487+00');
INSERT INTO public.chat_sessions VALUES ('100a19a0-0e0a-443b-91e6-50419183cea1', '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b75cfcce22017a8c7092a1c8a490a8648a58511a67c631d2c0bfdcd73778b9cd2deb2dc06988c166fae604b22bfceef0cb7c8abe62', 'simulated', NULL, NULL, false, false, '2027-01-04 15:58:47.77858+00', '2027-01-04 15:58:56.211039+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('37abdbe2-4fdc-4227-b286-bc6e02bdaebe', 1, 'fb3149b17eda63de9aa1bd73e4808c47', 3, 'answer', '{C1}', NULL, '\x01a12678b759a959690cd05059bd5a8d7138f1e54300db2f44166b0403f8046cee6dfce70f647956547bc583da9210591e8cf007dcbd750607b68e4d03147c20e9e64cfecd3446f0205bb38e07f38b8aa87e4788856543aa483db7aa6aab8ae051e46d42806f40d62a3aa056d2a0c590a296b0dbb6f21b983c523b7f18d178588c41e2cb4a199a38e1c5af709b2a1d03ea60f4ec75f8d6a62e80e3b319326847d4afd58d829e5992f9715a95c46c793f1066a71a17d7dfd1056e18aafa9cfebaf3ccc77edc67d0fe74fc95e591269eab4289f78aa367fed0e5a0249b6547a49c3edb72fcc4c133e21acecc9c4b10e3d716fa3990188389ee1d831cd199b1fe223688badac95e393f57a0781ed1d8404361419d7d174c2ecf28ce8a9ffddbb574f4fa13afac73992d77e9a3ae5e80deae622f0a485f31dd127d17e4995a4a5ae73647c0711062a8982574064cb621f1e70eec6772cc2a01c64bf867bc74aed90f5b7b8fd4f486684e50f2c207a02f9213d52ff5f7b54ab71822401a695247361d5e6c34bd6b836f0d75addadf3e7dacb028bf50e07649638cbc9ddf0feeb4828d3620ccaa3b3fe35efa18ea68755233036cc768a6b049c3109e022a3d7417bd10f54fa0e4d77fa9c3fb6d10cc97399cd03958640692bbd24f4158ee299c2b0c6e6bdbaa1ff1d5351a09dad3f6704f40fd7b', true, 1, 0, 'LINE refused it with 400: Failed to send messages', '2027-01-04 15:58:50.855419+00', '2027-01-04 15:58:50.640487+00', NULL, '2027-01-04 15:58:50.855681+00');
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e16c-d4e3-732e-b8e5-79b096d96990', 2, 'fb3149b17eda63de9aa1bd73e4808c47', 3, 'forward', '{U00000000000000000000000000466168}', '01MBGPSN5TMK4B6ZPVXYG6NYZ6', '\x01a12678b7c25b9b4fe1fa9f03633f1ac4087446fc7d14856c8ec243f6e4c360a1ff52838d11f1a2eee4a67ca6e62f1b71bfa2f2cb39b810b4da5590f8747681e6e7811c6825cd89a0848f1767d5118c29756c027aaba1421bc08474938b48c924a127f5222463ae8a4345675887748768cc073a0c1b4c86b58766079b797acc3f7558c6ff2a7226b899c03095d5778be2606546d05ceb65f25fb1f8dfba3483f4aa9d771c8f2b954a4b2ef0030534a4f49842fc007607b2f8048843bc9828fd4f51f9abbd6bb7fe262a2977c5b787ad651206aae4bc49433b5ed23ee97876d2b51afbb7669423b4b22a147bc765447711af17432839ca02a0611775f676544dda149f59d68ebc5bbcaa82e46ef800d54df600009f78df286f0821607197295047e919e254880182f62bb8ba0b0fc894a9f031d8a4aebeedaaac0174cfd860f9815c7efa580822db8c385c91718298a8d0175c39039d27fd159910652c26ec045ab4ff10cd76f01934b4c6fc8a1d288db75eb4acf05f800575f5ea3f0ba71171236f092ed8ec2a4a210292955597cb08c58bec4099cfdb18360c070219e7f19c08187a54a4322bc3d479b30b569a342149f9254aab04e0a648a03744286e068ef1c169ec1cf2fef1ea76cc006452935018362983d0cf46e4a38259634dfb869a43bf38584ade552f87c6556495a82980ed8cc8bb11fce067bafaafd7e14d949d8817c921231c406a', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:58:55.715841+00', '2027-01-04 15:58:55.717931+00', '2027-01-04 15:58:56.548594+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e16c-d4ef-714b-8834-5f3f216be317', 3, 'fb3149b17eda63de9aa1bd73e4808c47', 3, 'bot', '{U000000000000000000000000506c6f79}', '01MBGPSN6MBGXE2M5MN7MS9DFN', '\x01a12678b79ff3b75aa6fa01fb2f08f320e0d41f060c8a085c04746e869301d7555790e943dcb1be224658f248506824a9f1e0991acc15c1bea31fd8dd4bdfb96b3bfab35c49ad82880dd194190986bede8ccfa34cdd3e0bc3c0e1930802efe8ace06be912d9f39e07f945dba4931bdc5dc5918ce53947e9fcecdb73da0ec955dedfc6ddbb02eb9afae67d58b703d33dd622335a3fb9b3cf2292a7a00927862143e80dd1647966c98bb1cadd39884ab51099be6105cc86fe60a7fc527650af4184c3dc6596e9aad0fbcd280c3c64187e1450b871b08485b299ebfa45236a2d634c0a7fec0f9a777a19878780471c0dd53b910a1960edb2952807bfb09e64c4f198c17cd4801ee27cd111f0dcdc44b5215b0fff589623c626befc5c0620d2975693d36a9d0df2ce378a677c0010478393ed05d8c12d241630f8c3ac3eebfdd2c23d110137d7db85e065a82f0c426c7d28ffbe22c92dbc51c2729c73e5c46c842981b1b045cc518fc4a33751310ab2b088ba6db423dbb7b74f4bed2835316bf47e1705ab8447f21ca144de791dbc669b8b86172165b9629b02142400e6f58102eaff491f34d96cc3419ea0e2d71ee1e9fe6151828333d86ed3e3ff16302e86773587ed19661f5b2b4f6ffd49fef9932931a0cc563fa26c6b827f1ae1760682c85891122a82ee60a5d40d', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:58:55.727244+00', '2027-01-04 15:58:55.7282+00', '2027-01-04 15:58:56.560242+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e16c-d4ee-708d-86e5-42185dd291bf', 4, 'fb3149b17eda63de9aa1bd73e4808c47', 3, 'answer', '{U00000000000000000000000000466168}', '01MBGPSN5TMK4B6ZPVXYG6NYZ6', '\x01a12678b723ee68a19d2b3d1328bf4a60984c0e7e44588653e80973a4d4255c0399c4161eb0433d2662cab556550da1f48e9c318f305e759752c48255add2e9f0c38e6da3095f2cd8ac75613c687c5a8d406e41ae25763b24973ed18529287d6ade6d075df45e2dc74641d8e06a0d58d9f1db2b60470361c3c5709d2946ee4c96441f6386c12be15b441f3391c0434f02a017a7f4266fbaa902348295f24a3fd3d6977a63acc9d47e56a97481020bb74b0ecc6d5c7206a47b2ab3df29d2e4b432a8e6d7683b544bb900c5fbac21c085085adcb2e952d619e3f383ab11f8bbbe73d5859187964fa489dd05c7f485de0bef32fb21c2eb0db97738d6862d69be821130c8e6b8a531503d0ee02306cbd2495cd9dba66a64d302697aae0a7a494abfcdce081e8b247241a83a715d97d8989f377b7f539be9d38bef1084363ecb1c4d2d48d72bda1fdf5483952de89559960cb037c139597b673624b5cd0611', false, 1, 0, 'LINE''s rate limit was reached', '2027-01-04 15:58:55.726819+00', '2027-01-04 15:58:55.727483+00', '2027-01-04 15:58:56.310734+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e16c-d51a-7451-82e8-6b10cc84d0b5', 5, 'fb3149b17eda63de9aa1bd73e4808c47', 3, 'forward', '{U000000000000000000000000506c6f79}', '01MBGPSN6MBGXE2M5MN7MS9DFN', '\x01a12678b781fb019d060b7119d94b25cdf2c19ab3fa1b3a5aa21478cf2b8c5567b4e11b97a454cce283e93e0f891f77cfa24b00d9ae879f29bc97ba4afd4d4c0e5a1840c1522d832b5e10dcc76d4753e6779f5f110c363fd1f1da3a6a0380ec2bde6725da968554cfedcb7f1f0d81b4e046c97ef12a9fb23ab726e15b3159221f605a600a6dc674c58219f28f47abc7a562471e09dec83d267c97ff27bd93325ed0ec0af67b88da91f8d830331fdf6aa49b458f7afae45b5f7b1aec37914699143708054c2f3fbee1b812b62f56e45b9f678077ac9ffcc1552526c52d765ebfaea2ad187ac67850891a7c10584eb0692cb06ed8e8a4467aef17eca2ce0f79e551ae900c4f5fa041bcd4fa4d60eca87977831fe1549f9c6b3e9c0a1b28aea1acba739d35d94c65c805f9931cc8260c336f78feebfc1e5091e053f5f7af89a733b8dd8169296e6c815cde4c7f6aff2f3c59d9e698da1a894c9783c3c4b96f3faf303da4e56e7cd3ba338d438cb2f49e98a8e25876e902f68ec3cee72c243f2bce2b4148a99d9341b7b0c728449f1c9c85ca544520b90581d4380ec4de3dc9ca13b69c53c8a0d056c0419425b528a5c037b9238ba201d720fa06cfe049e6c66f44b8d1ad90a54212ff85b796f5b5faaf657b5c72cc78d62f8b9dcb7a3c192abc29621fa5c03e2ace685468ea48cce59d93b44343add9f845604db928a8c0a53ce118455da8a3d84430fb', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:58:55.770099+00', '2027-01-04 15:58:55.770317+00', '2027-01-04 15:58:56.294661+00', NULL);
INSERT INTO public.deliveries OVERRIDING SYSTEM VALUE VALUES ('01a2e16c-d53d-74a8-8944-c48da72a11bf', 6, '0c4f99131952f3caa7130136249ec129', 1, 'chatwoot', '{U000000000000000000000000004d6169}', '01MBGPSN76F51R55R7F0S4BH0P', '\x01a12678b748a67220a823bdcbef5c870d704fdc90b95c9a803bb1d60705c3cfed88ec970e97435c4150f377706efde81a02435367f1664bee739f3bececc9bbc89b57443fad67c654e7aabd01a3991f5d90a3ff0d428702df806479bdc8193d6ff7a4aa660ab415d079832cd76ec7f98526d40dfe2a5392210d8ded6ad24f7f28dc0fb8d2a0f8dd9434dbc89f420895f63a6e0d2a0978bd852e6482964e164c739e3e7e062a9112585f23d797e2fe1dcf4d38322e3c48a1301b04e7aa5fe6c587a5d829099a653a95b9f7001b41564b43f67ca0e69ccc66d4e91329d4a418c990ca7b58af2a2c995dad90c57b83598f52b8e471cf7163028a8bcdb1d6b3436cd5f0c5fa29f478f555629761abc59659c4224736147c1a368de9a68189fb06c6fedfd1406b70e716ff4054b99906dc0ee43f8f352f6d85f4bf3a6a7ac5645f22670bab4595c509ac33c125e35adb31f8db7c0e68b1c5370e6a6737b48e2891117479d83d92eba60f0479d658596c1833bec86a025adc2276bee686ff101b0f71755edc608137ed5b95a5c4332dbfdb18e58cdc23410344474e6f277fea915b17dc1ab47f9fc2974ade042250a817e074ec071fdeb8ee82b08e3f16934327d2fc4c447c59dcc20c8a152a8ae68ce0a5c144fe58858c37d90ef34ef0af51003be99caf424a0fc332914df3418ae3f60eccd42fc4b176b55beb30912d5bd548101d8aff7c556f9081744d95508475afff4283983d6ddf425debfbfc4355bbd89d3f393c95406871e82e7d41964548daabfabcb4c59e06b10b2d2efcc170ea461d879cf8a997723327ca2644072ebf43650b5cadf19d3c1f68', false, 1, 0, 'cannot connect: Connection refused (os error 111)', '2027-01-04 15:58:55.805225+00', '2027-01-04 15:58:55.812565+00', '2027-01-04 15:58:56.647162+00', NULL);
INSERT INTO public.delivery_turns VALUES ('fb3149b17eda63de9aa1bd73e4808c47', 'forward', 'U00000000000000000000000000466168', 2, '01a2e16c-d4e3-732e-b8e5-79b096d96990');
INSERT INTO public.delivery_turns VALUES ('fb3149b17eda63de9aa1bd73e4808c47', 'bot', 'U000000000000000000000000506c6f79', 3, '01a2e16c-d4ef-714b-8834-5f3f216be317');
INSERT INTO public.delivery_turns VALUES ('fb3149b17eda63de9aa1bd73e4808c47', 'answer', 'U00000000000000000000000000466168', 4, '01a2e16c-d4ee-708d-86e5-42185dd291bf');
INSERT INTO public.delivery_turns VALUES ('fb3149b17eda63de9aa1bd73e4808c47', 'forward', 'U000000000000000000000000506c6f79', 5, '01a2e16c-d51a-7451-82e8-6b10cc84d0b5');
INSERT INTO public.delivery_turns VALUES ('0c4f99131952f3caa7130136249ec129', 'chatwoot', 'U000000000000000000000000004d6169', 6, '01a2e16c-d53d-74a8-8944-c48da72a11bf');
INSERT INTO public.encryption_keys VALUES ('a12678b7', '2027-01-04 15:59:07.224479+00');
INSERT INTO public.handoff_offers VALUES ('01a2e16c-d622-7109-94b8-328f3e583748', '0c4f99131952f3caa7130136249ec129', 1, 'U000000000000000000000000004e6f69', '\x01a12678b703e75a2ec21cdecf5f47643955919bdfe72a4e13c54dfa79c8017a3bbe76b3d951ec69d5667aab49c6f611f1b9feb86e1cd5b2651ad12f1273793b595d192315f27a932a6dce8f610fb9f01aa1af0035f2e806b06dbaacad673ce65aa7dcec538cddaece8a019b1059a9c2175c44720138db4a4de4c9e6c16746de07f6564457e1c20a5e60351818858d744dd81c65efcaa6ba78133c7de3bae97d051681757a4738998a8581a464cadde33e53e8673d8420fa6203c9557c40a8d5a266f03d6770135a37adbc98b0bdbfae2a39e94009a9c3be6d66887fe212eb77fd3db20e13a6711e14b3262d7f0a759d6e258ffa645929d77998ac69851afafae9cc57e29eddc84304350d4635cd9898a44e7a854e230eb8485f908b8eba38780a29bf9d4b52f8ff58569236dbb4ea35ef84ac8b686cce439ce6068fdbd22cb12afff477aab18c6dc57d39732f9d0e39bc7b05d8bb0bfad77d2a6f5377896261b2a37506c00a04d0ec6fcbd4ea67ba7e0e64d38f6f1882ab165a513c78ce55ca14c1114d2686050834be76b83111a9cc4bfaadf621c575dd63d5bc0bca52e0435dcfa8de6f94eb15e59d1e690bc062cadbc533654caf033128919857c649e5aade6ead5cdd70092e99650ba1261ae2be2ffbb00430b131e917c2fa69f605151d1881f7e61035eb08c1842ffc495d9986675d37234162cf74c41a149424b0f3064fbc998a15b9e38db1714e6917a0bc2943f5190262423977d6d53df2b0967875a6959fa821bf9750d8b4430e176d864a5202b77f1d286c2484893157f1491982d2954ac7e9433bb68817af94002bfef9531e57a4c0703e4bb03a24e79b13683ed5974a87c2c271bf4aab5ca8cb21067802a35225168cc6ea06cc0e094dae8cc05df3919ccf4b3b07afb9a32da8cd0e2fd7ef484de14eefb1');
INSERT INTO public.handoff_outbox VALUES ('01a2e16c-d622-7109-94b8-329026751a8a', '0c4f99131952f3caa7130136249ec129', 1, 'U000000000000000000000000004e6f69', '\x01a12678b7c60b39f24bee5987c6d300f0ece9eb216b30ec73717430875f303d1258e9ed731b8a4ec09b291735b030b2ce268771afcf520d5c058887cb8b138a4f616ad4386672870ded3da82f3da887546d4d71e003db21247b27cd16cd7fd091cf3e13c6f24a915c031535f21faf09d57e3f2746a2bd3d442986c3247c199a69ddd22cb7373b46aa9c1cc2031fef68a439d9655bef1ad74bf3f6fbaa261090f189e5aef13c91de6ce0b2bd881efdb29e3f9bbb1b5a5d976ffd329181fd4a2c7f9bccc38462c602a0ee4fdedaa35d62c1158c192844ab7f06f76e154d3b42568eb4b765ed120716d66d08bf80942f7a924e809ce3d7aadc3ef5fb1a3411ce90b1cb228874b4ec01a34a6fa2731dd1d7c4d651c4c14d45c338fcc89a476df3ef082b172ad956c41b23708b7f7fa73be6a368b73ed3830d4c31952f007c2260f5ebc207af45b107b6c4c2ed7543bd048288bceb53803b375d0dd41263ab01a676b2906a9d9b0592a038732f0c3adc2f0cff0f417fe2254d88b05ee0b3f00a9326a43053c8f8a580a4e838c63c8508892d47f7263cd0f1465fe705f5a4d9aae00e9ee53efbbc5186ab2eb81adbec8afa4a9e3de2fc53a987d81d89fde98c2326dee610274e637de757344fc581dee0f0dad6238ab6e779595336eaa7d0a63014658b5fdf75c56a2982c63599168a36726a614abed8c29b85292b4315b2c9dacb31242cd69feea3f127bf1a0b92471fd72a2dbc0cc91af98707581a4a4cfbec000d4600af16756058f8bda27f6001063e4b7d4d7e39e36c805511c14d13de38aa6692f7d632902868dfe38a8e0b382d036cf00359b3b82c89f4b2e22e7c67c89a6377676590287214071a2801e966ca3a37df9b65702b96559e61057ed35cb8b80d7f1dcb3534b4f9216488fc5f2f69edebe061593d874b13eb91b0105616a14010eacc269101e92f8ebb7048cde7a7457a21706d8e73b925786d6dc455c0d7489875c7d8f8e714745a0b8ee6d7930af64a4cded84433b736ff3eca9a6bb1f3c1369b7aefc83854f3c0625a00c67f62bd56f535ea091bcab08a5e900be1c0043fb3ad921ff9cb1bbe35f04eae7951092a5b88801c5a06e766aaaa2a77291ef717568d0d8567bc4b9249151dac91836ff4e5f236cab9ed37958aff752939a376a399f194fea810cefa02c6cbf6417817d68758cbb122208277dc0bc62c50c153ca902bb666859e844522710b99141fd3f1b4d7e2ebd117bada66aa936dd87497e124d4ee3381a89549');
INSERT INTO public.handoffs VALUES ('01a2e16c-c6ab-75fd-8677-7f7299ae84ae', '0c4f99131952f3caa7130136249ec129', 1, 8377536844781512, 'U000000000000000000000000004d6169', 'api', NULL, 105, 1799078332075, 1799078332075, false, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.handoffs VALUES ('01a2e16c-c77a-70dc-ade9-e34bc597c8d9', '0c4f99131952f3caa7130136249ec129', 1, 8377536844781512, 'U00000000000000000000000000536f6d', 'api', NULL, 109, 1799078332282, 1799078332282, false, false, 0, NULL, NULL, NULL, NULL);
INSERT INTO public.handoffs VALUES ('01a2e16c-c7e5-737e-aa70-6506f5fe7bb7', '0c4f99131952f3caa7130136249ec129', 1, 8377536844781512, 'U000000000000000000000000004b656e', 'api', NULL, 112, 1799078332389, 1799078332389, false, false, 0, 1799078332461, 'api', NULL, NULL);
INSERT INTO public.jobs VALUES ('558a55a7-8011-521f-973b-3aea917c52bb', 'chat.generation.v1', 'interactive', 'succeeded', '80263bf5-6fa5-4547-b07d-65244bed38d0', NULL, NULL, '2027-01-04 15:59:02.820457+00', 1, 1, NULL, '2027-01-04 15:58:47.872478+00');
INSERT INTO public.jobs VALUES ('b06ff4aa-5079-5b9c-b900-a4d1d7d5a0f7', 'work.run.v1', 'long', 'succeeded', '80263bf5-6fa5-4547-b07d-65244bed38d0', NULL, NULL, '2027-01-04 15:59:03.089335+00', 1, 1, NULL, '2027-01-04 15:58:48.581199+00');
INSERT INTO public.jobs VALUES ('e783e976-36cc-5187-8ff1-5a96ff0782bf', 'work.run.v1', 'cancelled', 'cancelled', '80263bf5-6fa5-4547-b07d-65244bed38d0', NULL, NULL, '2027-01-04 15:59:03.753705+00', 1, 1, 'cancelled', '2027-01-04 15:58:48.773855+00');
INSERT INTO public.jobs VALUES ('29a3f0d4-de92-5148-b681-970e5fc81e8d', 'automation.run.v1', 'scheduled', 'succeeded', '80263bf5-6fa5-4547-b07d-65244bed38d0', '7d822844-4799-404d-b369-6ed28866a544', NULL, '2027-01-04 15:59:05.173351+00', 1, 1, NULL, '2027-01-04 15:58:50.181835+00');
INSERT INTO public.jobs VALUES ('6eb6c4ed-ab35-51df-ab53-cb7559de8874', 'chat.generation.v1', 'scheduled', 'dead_letter', '80263bf5-6fa5-4547-b07d-65244bed38d0', '7d822844-4799-404d-b369-6ed28866a544', NULL, '2027-01-04 15:59:05.223164+00', 1, 1, 'provider-refused', '2027-01-04 15:58:50.277296+00');
INSERT INTO public.jobs VALUES ('337491f7-2613-5df4-bd49-3d36b64197f5', 'automation.run.v1', 'scheduled', 'succeeded', '80263bf5-6fa5-4547-b07d-65244bed38d0', '37abdbe2-4fdc-4227-b286-bc6e02bdaebe', NULL, '2027-01-04 15:59:05.534684+00', 1, 1, NULL, '2027-01-04 15:58:50.589911+00');
INSERT INTO public.jobs VALUES ('a7da0257-2013-5913-97d9-337a87917cf0', 'chat.generation.v1', 'scheduled', 'succeeded', '80263bf5-6fa5-4547-b07d-65244bed38d0', '37abdbe2-4fdc-4227-b286-bc6e02bdaebe', NULL, '2027-01-04 15:59:05.609769+00', 1, 1, NULL, '2027-01-04 15:58:50.640487+00');
INSERT INTO public.jobs VALUES ('4128b9c6-953b-591e-8d62-4397dca9c210', 'work.run.v1', 'long', 'running', '80263bf5-6fa5-4547-b07d-65244bed38d0', NULL, '\x01a12678b7e9db5baabb04523c096cbe685eb05ac0a9f20d04d2f3e9ebe0fd6451325d0e307ea5e72decf6f18fe645af4c51892f379582f88208cb5e30fc14abe608d26b4889ea5d62a2431c17fc72af45873217eef8afabe75f1d2c1ef9d788dea92cb1dce25acc0a2b385ef51d7a6df8ca094e142c522c41b684a2456fc1228c890f5f2e9e26037bef2313d3440c6bb4496216d23fb3e2762dd81f99162ab063fbb4e04e02bcd8632250b4d636894794739a396c3eb2a938ef61871ae4ce93', '2027-01-04 15:59:10.910599+00', 1, 1, NULL, NULL);
INSERT INTO public.jobs VALUES ('134aaacc-fc3d-5f77-9a3c-12f5fc5852f8', 'automation.run.v1', 'scheduled', 'queued', '80263bf5-6fa5-4547-b07d-65244bed38d0', 'a96c4100-8430-4936-af44-b43e4f17101e', '\x01a12678b7b04746a25f32be17804729c8e3cd30d676356025ba9ca0360a8b72f236c9dfe1dc6adeeeb0e5fd1009832d4058e552757889597abcddc4c18389b67c3b0d2a9953ffa8d62a1335a2c7ca4590a6a0bba58e938167ed914dd670360d022ceb9a371ea7f5597f886bcc687284abf7beb158d7620353e3f8c2091e4b442d00f0d5dee885311d20c087f1dea03d5b95ca137c542beaf794546ff35599a8b2955ee3b084a018a7a33d74affec63a91d5ba9ef70658aa05ffaa3ca12df647c13ae48d7b1773442346c4ee888145aff99a1a7d68c2', '2027-01-04 15:58:56.138223+00', 0, 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('9b492a05-8dd9-5dbe-8f20-336c7da4df56', 'chat.generation.v1', 'interactive', 'queued', '80263bf5-6fa5-4547-b07d-65244bed38d0', NULL, '\x01a12678b771274a42e28d1698da4b67fbb4bf69724cb62949405863390f7598d5ac475ea2f53df57823516143e1ec4d9257382c5b7cb2eb088e0da07d273323c48388fb9f6f4925b7344fe24102dc3bdd20ae9b3d0da149057b72f671ad7141ff6701460305cac953c25d9aa6b22ba77323eb08a406763636b96aad6adfcb300865bec26873a22945c35054fc89ccb202e0647dfc82a5e0e875684af79a348d716fbac80fcb1907346b2b9aa5f061c430a072a952d759370ad300e3a3f7dcb027b4c9237572218e202d322e084fc216badfb8b7ba4fe7e332b2a9e788b1cfa7d10fb21ed9b65852502624970f87f0a556c6c6f87b7bffea7904a7656f6ac616268056950a8eae180662b0ed8310d33c9375dd33db635a2a97622b88b2af996dd70f06afafae034b4c5fb0dabfc76ed901a9cb4df41ad72cb2798029263458659a50bfb896b5d059d040e574c299e728eac5694385476cc9e9ff06a386c09bfcd798fdf5a6abc4c2e28337fbbf8333070e094f645d4e243e62bfa4e4b3', '2027-01-04 15:58:56.211039+00', 0, 0, NULL, NULL);
INSERT INTO public.key_holders VALUES ('2344c810-39c6-4928-bc44-39ce9551a116', 'worker', '{a12678b7}', '2027-01-04 15:59:11.618343+00');
INSERT INTO public.key_holders VALUES ('e4ad8e9b-f2bc-4ba8-bb08-52f2caac118e', 'scheduler', '{a12678b7}', '2027-01-04 15:59:27.224479+00');
INSERT INTO public.line_accounts VALUES (8377536844781512, '0c4f99131952f3caa7130136249ec129', 1, '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b76d4f62665463596d1151096e3469eb8a487cb608da662d025ca8dce6cd6f072b208dd1ee588aab7acaa022bb9912b3835a9d6de4b2a41edea475a9beaa0f44eb4dcd3907e2ab9d9fa85cf2525b3772f98fe48f567a58290e2f4cf7ffa74a3400a8cc0127b9f71f7352bdd4ece9147d366ad0b069753c6334e366af4a3349f72c6cb71fd9eb2abad56fdbf97359131db45341e43dde489070a12c035b2b894fd2872045a02a92d97baaed9175a347513df2746f6963a8509209614b9eb5ae08295de5ed55d48685e4409a7433d605afde443e1d72c26129392f132746cf05846078f939b9920e6f78012ea5927ee635595a89ac56d3b654e857622901f90c6a20f7fb966064ba67224c3224043b8c14e65d076bf705cc2061253c73157a737562b0828856247a32477d0cf77b727ab2d5fd31e4ff2c7c3c2027b3e841152e0512cdeaa80e5e007860089f77a0d74b2c0601282703eedf3267dc316db35d6ac09c75480f2a66fabea8c0109165e4d98219f3795b418c385bc532a4279bb0206dad227d8d75281e04057adc13b7d72e83eb93417255c960182498fa6878ed6cfe06699bfc6686c7db5158b3a0ef0e36e33cc0c4d048bb1f692cddad06e7b4d0004a249e566b63e7aac939a5b17e3cc568589f7579451dc0dcf5ebc89f542bd108c2ecc4bf304d6efdf5b63c5bc19e8f890e87d5f90b80ab4e74ab7bc5c87d57a497533aacf53cabd1f7ae9a617527fbe3f76147cbb49379c8f56fcdbbba5388746971c09cfc96bbe53569cd2e6bda30828cf4e8c2223ca176e6eae8adfe8b2da10c93483676af200d5b8c4dae041c158bf384dd803e24f6be970f052f1f638a73e77a079137f085e15cf8b783f48ebef9734174de12310997a7d1b21a7e56cb8412957c5608ee906009a1c64196528bae3adb9e23412c3e454e272612b2b2416b284fb75fc4f7a4045d861f25710931086863bbe7d89963c036233b8a13dc67137fab1fd5c2545c15fb9ff7844d58954e19f15ac90e9e61116e6fcc3ad1155f778a372f7c74c5fd397cceebc2438d8d7842d064dca99ea279e354ac7c6894de7f015997faac61c31e142c36cf3ab4c3047a44e4a43286571e766ae06bb764e2f3a557', '1583bd8a-6f54-4dcc-addf-12f9e48b2e9e', '2027-01-04 15:58:47.294152+00', '2027-01-04 15:58:47.294152+00', NULL);
INSERT INTO public.line_accounts VALUES (6652947439902501, 'fb3149b17eda63de9aa1bd73e4808c47', 3, '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b7b3249b412f9962e5025b7725b60256d2d7ee722c1bc78334cb11060dba5986dce098d9645c47a50812ffffb92ba1fc56310bfb22ccb00012cb0280ddd8dff1312dcdfea9e3bfa893ff65d1f376301f9c54a61d34faacaacdd4848d11736cbebc97700d4ebe9e9e1996023a6e0750ff4ae9ff4b83b963f077be679ea91b945fbb72b5537140f8e1f7bd9bcd0a3548762b26a7480c54774947b6a950a4251937b886bb365b0e0ab67dde077a84cd278afe8bc120d79a804fcf98f2e0b1fb1cbca80002ab84276e44801c50e324bc1ea804d86ee3faddcc6f32532100ca1f85ff9b5e04ccb63986ad84f2bef72d31baf1cabaebb655b17923a9e321106cdddc0cef21874ef8779cb3e312d8bc2a5dbb8e18e12231cdb3ff75130993733f8759790f228d071d2634de8e815edc412286e27918835da1bb384858b6e0b3835fb161d1fb4c414634f40d6569c346ee9da3a3cae8550d42658964e1ad99ec1e1129b7948b85c8323f6a043759f518f790a5e98bc6ceb1ed3f03ade0107ac18a7261121965a46179f47eec0a6b4b5814e97a2e4810279f046736416e0d731431a13fa343561c32a6a95b0cdcd33ba55c1758c385730ce63c03c0272b7d19e1ce8c17a8c1ba2f87bdbd0415ba01768d5e7bfb2ed6fb89f4b79c94f1d2a4365bded0b3380713445380c14862235e726e0071f83b144b565af213bf0d5e105497cf1028d436d5f57de8e5ab5b91b61117661ee7b2b4057017de17a0f7fbc67ebaa53f870dd0c033667904b04bc6aab08090773beaa6b40bf67048b2e68dd37af67f1d2c3ea124a385820ad0658d283d965de7f200cfdd9bedec32d628bc48215502f899119110304b1c19bae9ea30e69558752f350c5fc74437a6f3d20429f2f04c2d5b5b5838e9a23b0832cdb34c0adfdee533753179388abdd5d9a6e511090074c4e5e82d72cf7f5116cf5964a2f93f606abb02fc0fd09e36d995c21e9c34a1bed810685a95d0ae09cf057b521dcec4790b8d7ac6c3f31127fe698e3eab12a2e7d94e3960901bd0e766c6df33888eef3b5e96e791f8f93db4bf7c79688632951ed5d86b67c8137bf7ec94270892b3ae90bfd2887f1f1834cdcee5', '7a8cfcc7-98c6-4fec-aefc-f0e5df069d1d', '2027-01-04 15:58:47.204221+00', '2027-01-04 15:58:54.625029+00', NULL);
INSERT INTO public.line_chats VALUES ('fb3149b17eda63de9aa1bd73e4808c47', 'U000000000000000000000000506c6f79', 'user', '2027-01-04 15:58:50.765159+00');
INSERT INTO public.line_chats VALUES ('0c4f99131952f3caa7130136249ec129', 'U000000000000000000000000004d6169', 'user', '2027-01-04 15:58:51.359453+00');
INSERT INTO public.line_chats VALUES ('fb3149b17eda63de9aa1bd73e4808c47', 'U00000000000000000000000000466168', 'user', '2027-01-04 15:58:55.972603+00');
INSERT INTO public.line_event_counts VALUES ('0c4f99131952f3caa7130136249ec129', '2027-01-04 15:00:00+00', 1);
INSERT INTO public.line_event_counts VALUES ('fb3149b17eda63de9aa1bd73e4808c47', '2027-01-04 15:00:00+00', 1);
INSERT INTO public.line_faults VALUES ('286b38d3502e921875d0baeceaf99d89', 'signatures', 'If the channel secret was issued again, save the new one as channelSecret. Until then, LINE''s events are refused', '2027-01-04 15:58:47.45177+00');
INSERT INTO public.line_hash_copies VALUES ('286b38d3502e921875d0baeceaf99d89', 6, 776998511, '\x01a12678b7ce42dba9489d81bb43035c29444071588024bc0c7e6a7a1a5d2fe2ce388f52e9f5a5963470c4599954a39bcaeb62dbc8ad15250caadb63b141d7cb40b8d2f9e978d3604ad467f0c79a6586abd27c61aae8988f6a4a71db3bf71fdaa2af9055bc9aac19dc37be4d81004e7ff5b791e4c48d2da8b359734f2d5f7ae7246e375fbce68b287c6173efd5705aacdcb4ce4aeeb97c47ddb5140192953351d02be584b54e1a5f12904638a497537f6b66942d246eca1721d3da1c317039bbe42acd67a3c349fd8474089a6a4fe6e9c893d80af1683426fb89ec5a0c20dd4aa676b6e00a52f729cb9625633758c1e574f41c6d69c4a9985495929f2ad3eafa3ab02334379ae085cac30a35c1c82de7e23643204e0e261b4d10441ce5a49bae463f42c20a8dc52e5a08a0cf702fbd4ae744fc516d9e96f9e326591b8ced569acac046a8fbb4a1fe8eafdfcabdb22600b829b8bccb2291c6cfefabb959ce9115c2179e58cd8bb38f4d114ead2dd115ead94149656f18d0dcbee9b8e558bab6415150626a0767fef51bc2e5633772f23832ad08b63ab931b4bf82982a769f821c320a4075b1efff628b5dede6c2de440f697e6d27740a47db5530e30809aa384dace16cf212eebddbef8254b4476d0d38b813ae817faa5752e130470b89ec727e2d4012ab052f457408c061c04e171aea66c72d3bb5a86e9831a06aa0041cf471fe2a82e9e6fc6680846d09efe81edbb8b6dc4b03da0da2c131f695c97ed7408cb7b74c6f4064b68620c29ae5d71ef1b272b306b1fc66d015316586cd7b7c', '2027-01-04 15:58:47.450646+00');
INSERT INTO public.line_turns VALUES ('01a2e16c-c2c2-77ab-a8c9-eef5ffe4249f', '0c4f99131952f3caa7130136249ec129', 'U000000000000000000000000004d6169', '266019821386636443', '\x01a12678b70b9c5ca84afeaea83a485a4b9650793ce1b7e6bd45a833578c5303d1b4b986b463d6b786bb179099508b516cf609359d9caa4f2850', '2027-01-04 15:58:51.359453+00');
INSERT INTO public.line_turns VALUES ('01a2e16c-c61f-7200-bdfe-895253c340d5', '0c4f99131952f3caa7130136249ec129', 'U000000000000000000000000004d6169', NULL, '\x01a12678b70a24ca6df50b206bd0a392a8ed071021e67c2dde8818a01b2e713f91dabf4d0900255a52eddcc9ba9215a63a8691b33faa748169255de7830f38cc4e278ee6', '2027-01-04 15:58:52.137199+00');
INSERT INTO public.login_tries VALUES ('\x5fac1ae765d4833ba00a37c1b2db677c8e4fe1d11568cb0a58e52767e39541cb', 1, '2027-01-04 16:13:47.622833+00');
INSERT INTO public.login_tries VALUES ('\x52579f5dd420f7ab7590d737a27881b48f7853f8444dd3f5a5af9825b0ce7fc3', 1, '2027-01-04 16:13:47.627173+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('2684488a-77e0-496a-a5fa-d795851ca3b5', 1, '80263bf5-6fa5-4547-b07d-65244bed38d0', 'line-fault:286b38d3502e921875d0baeceaf99d89:Signatures:499743', 'line-account-fault', '\x01a12678b76911df3936986ad191c4ecde512f3eea60164c084749da457228d8058222ec513af2be9e95c64a99766fcdc3ccc4e16a768801ce16d799a3e5becb2a5dcabe7fc5c3e2817802fb903c05ca19cddd9206e60b41b40935665a8cc5d1bccc563a8bd19477c273c2e04f511847426f82b914c825bf3da4ceb93294d1da1daca2a67434cde3e83775e6f299cdb706ec8497527991cda4a845b94a1347c98ed1f50d5cf972e50713d27f723dc67b5897d3baa86aa224c11e1b341bd3f41b127406d968db4007f569197a06a2dcff55e8ec0d5334a9f66457b58c1501c70e7d19683895e8d1985d7d421960576e7e7266c28a0f1f', '2027-01-04 15:58:47.462+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('5affa3fb-38d9-4f27-8b1f-dbec5ab24745', 2, '80263bf5-6fa5-4547-b07d-65244bed38d0', 'automation-run-failed:7d822844-4799-404d-b369-6ed28866a544', 'automation-failed', '\x01a12678b7101edbd9b573956d47f31d84713ec2bed3fc86a8d1950ccdee811efc0d36449a539a8c2f13ecdab983b7bbb950b6657f089e9baffb9a2ee0b8cbceeb98a739e278357b21532dc78dd5d97a8132353d5e7c67ffb94b39049930d452c0533de9609889d0f94cbc03083cf6407fd2bd0dc4604c02949e791d1f6b812548aaa89a7536da05249c49d2e0117c92d08fc66478c6670fa867b90d263e859df00605afbba8382f6487094b5c4026904239c474cfd1af0bf43e9838418ba719839b8264c9bf4f6ddf', '2027-01-04 15:58:50.332+00', NULL);
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES ('a35c1cb5-7b71-4add-b71f-9cfc4d9a73d9', 3, '80263bf5-6fa5-4547-b07d-65244bed38d0', 'automation-run-failed:37abdbe2-4fdc-4227-b286-bc6e02bdaebe', 'automation-failed', '\x01a12678b7e344a2a6a5348500fcdd367ae057c067d43b151af426cf698f4f380aec3b01a0f0f8af4ebcdfc076dd7c8b4ad465de3f5e224639aea9b7187a11a08f4a9623c8b24828034807bc3f14763dc06173fe2a2a62381b76221d12cf251447989c08d496252ce94eb0d98962dd12756feb0786ea60f8fc582228060700d9bf45196afd1272bdff729c9291d091c644ce111a5ec38f2c6a6f', '2027-01-04 15:58:50.848+00', NULL);
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (0, 9, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (1, 10, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (2, 11, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (3, 12, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (4, 13, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (5, 14, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (6, 15, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.partition_leases OVERRIDING SYSTEM VALUE VALUES (7, 16, '2027-01-04 15:59:01.673239+00');
INSERT INTO public.personas VALUES ('35013fcd-0ca4-43eb-80df-3d3d7668f52f', '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b7d4792a9e28183ab9496763ab3fb0ab11545681ad0b02db9c6b390a2c0c5e8a22d80d5c08b7200af715f6c5c107417c502dc4b7fe8ff32906db6880f2edff608184b9a3d1c6e32bb08b89e21d2eb4b095e0ae59c71bda820cbd08741c08146dd4ba8d910d7133', '2027-01-04 15:58:47.762496+00', '2027-01-04 15:58:47.762496+00');
INSERT INTO public.preferences VALUES ('80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b7aab8a8b92ac8c1c89efca6a6842404a5d92293842318616d69998bea09d91b68d985945ac7767f5416fd6d2da059fb0a874088bb7e38cd65f1e4141e9af03d66f4d2c5819f7d10d80ea40c0513f859dba335c7c795c4b34aa8ffd59d37aa6362dbfc493ead09d5a026d4e2c587c7af8b40b34d443871571199d1e6433924');
INSERT INTO public.providers VALUES ('ollama', 'ollama', 'http://127.0.0.1:20408/v1', '\x01a12678b7f1d99b9f66429f5b9c0fa51f0d912656a96368bf88d1a01f481bab59a8498d7e591e53af19a7753286d00a106c9c8b');
INSERT INTO public.tokens VALUES ('fd7286b3-2247-4b8c-9e53-22b6e3908abf', '80263bf5-6fa5-4547-b07d-65244bed38d0', 'password_link', '\x900ff615572a5f4d2f5853e4de57d2eb32f669b62a2c3bc1fdfec5cb4ef730f5', 'lwp_YGxok-tv', '', '{}', '2027-01-04 15:58:46.869494+00', '2027-01-07 15:58:46.869494+00', NULL, NULL);
INSERT INTO public.tokens VALUES ('2636b359-7af1-4162-8325-fb7aa5413a5c', '80263bf5-6fa5-4547-b07d-65244bed38d0', 'api', '\x30c69d1498ca4a16439039c4ec481f292cc4b78f5e5796b0340d1ca90f143144', 'lwk_YXy7cvAs', 'First token', '{}', '2027-01-04 15:58:46.810569+00', NULL, '2027-01-04 15:58:47.171867+00', NULL);
INSERT INTO public.users VALUES ('80263bf5-6fa5-4547-b07d-65244bed38d0', 'admin', true, true, NULL, NULL, '2027-01-04 15:58:46.804761+00', '2027-01-04 15:58:46.804761+00');
INSERT INTO public.users VALUES ('58912c03-8c26-422a-9f05-0e3c4b52f29b', 'ann', false, true, NULL, '$argon2id$v=19$m=19456,t=2,p=1$9wLSH9YTPCo/clpJ+/dWsw$yAv+RN0HC19vipBtAj7BqftJIHr47sGWZIZuH0nlnmo', '2027-01-04 15:58:47.603616+00', '2027-01-04 15:58:47.603616+00');
INSERT INTO public.work_access VALUES (true, true);
INSERT INTO public.work_discarded VALUES ('77810ff8-7b81-40d7-8817-686c26306e1f', '80263bf5-6fa5-4547-b07d-65244bed38d0', '2027-01-04 15:58:48.752845+00');
INSERT INTO public.work_messages VALUES ('01a2e16c-b6e2-7123-91a5-be6ae7fa0e92', 'ee903d1c-834a-45b7-9cca-a3024b2da2e0', 0, '305c837e-8039-4652-921c-75083759c2c8', '\x01a12678b7d3a148cd14409171e74afbb5c1012386a8a1a7380c75a445ae236b82b8bd33cf0fbffbafde6d3f54a330043962f322c40eef037f5e1c3e4d5487023036a82f77d291426bc14035a0fdfde573a7d68efad6476d82c2f91a1f83e0b21fc157aeaa394cf9', '2027-01-04 15:58:48.018237+00');
INSERT INTO public.work_messages VALUES ('01a2e16c-b7c6-7037-a635-37d06f2d2863', 'ee903d1c-834a-45b7-9cca-a3024b2da2e0', 1, '305c837e-8039-4652-921c-75083759c2c8', '\x01a12678b743a4ab0ef60565cf79997470dc1a3f32504c6f5d20a5cc86791f098142de5a6b3d39ccd12a4ae09873f3bbe26477423f4b9bc473a3e2eda6d03e9af185742752c4209fb674591004bcd04847e141d953030510cfbc369d73abbca50847533c5799b89a45d077cabb88826aed3ef6ba31850f5c995d341c6566162615cec0fa5a43b102df98133a1248c95ae01209cef128a041bc5be3e4f3f20eea34ced392ad4d6961954f3082bf3671eee0378a5ec0ee793a2a1075aa627f5ef8f6ded095c9d7eb5593065c122acb4cfb7afbdf3599b67c0d41566be0bd69f1003e2f9a3ab4c988ee0237c1f7ef9225623debc7161a54e34c37d8ffcd0512', '2027-01-04 15:58:48.248838+00');
INSERT INTO public.work_messages VALUES ('01a2e16c-b8c5-74e1-b459-56641a8e554f', 'ee903d1c-834a-45b7-9cca-a3024b2da2e0', 2, '305c837e-8039-4652-921c-75083759c2c8', '\x01a12678b7e2a1d4a3bcc2f1c7e2ce6b06089ae2f5e854fc2bad91339cfd58f278d3cc209a08ba4bcacef7ea47e78dd99a191095e14058c248663b0d3644999f9b8fdcd7ed0c16fe2a336e4a6de1ebe77603d4eecb5237a321a948b8dfd17fae501f2287ea779457475b323592490289b06b88d6a2d061fa0f2d2654d9f67ad0f55e6e86155c7d1349a010547febd663be66bd14916e449dc69e6b085f01a45c32bca7ab6d1c9b1c90c8b4ca843e10e7dcf88b308da59d76563e08a05530ba53411d0d0cfce6e7d1d3ea571f590720331c03', '2027-01-04 15:58:48.484321+00');
INSERT INTO public.work_messages VALUES ('01a2e16c-b91b-7391-9cf4-5ee09b0d870f', 'ee903d1c-834a-45b7-9cca-a3024b2da2e0', 3, '305c837e-8039-4652-921c-75083759c2c8', '\x01a12678b764f6f977619523b2c442677695b7ab4636568428ed5f583d7d0d5526d7072a20acfb3203d4a16c0291099b5db609b8b1fb20d6a0131de3f1c8814f6f956b7b6e12f56d68589dba40204cbd41a7a1fc3de7bf7e3585688045c831eb554338955ef8', '2027-01-04 15:58:48.581199+00');
INSERT INTO public.work_messages VALUES ('01a2e16c-d587-775b-8e48-f0b8b61596cc', '6b46fa45-757f-46d3-bc49-51f3663fceb6', 0, 'a0f2764a-90ef-496b-b88f-6409161df785', '\x01a12678b746d6c622137f40544a2426ec49fd59da00c2bfe3a2125dc23a90f774e8555a62e9efc2b3e5032087221fa6a665b363bc427bab422adcefa8bf75ceaf3d10080328ce0b4e53d69a0c569471ada1171c81c39927979cd6403f47200049b89cb1b03edf53', '2027-01-04 15:58:55.873413+00');
INSERT INTO public.work_policies VALUES ('558127ad-7e75-4ac0-8d32-59dee2cc2512', 'Offline', '{}', '2027-01-04 15:58:47.98699+00', '2027-01-04 15:58:47.98699+00');
INSERT INTO public.work_previews VALUES ('ee903d1c-834a-45b7-9cca-a3024b2da2e0', 'f51a8d63-0a9e-4ba1-9726-a4859b699258', 'running', '2027-01-04 15:59:09.865292+00');
INSERT INTO public.work_retention VALUES ('80263bf5-6fa5-4547-b07d-65244bed38d0', 30);
INSERT INTO public.work_runs VALUES ('305c837e-8039-4652-921c-75083759c2c8', 'ee903d1c-834a-45b7-9cca-a3024b2da2e0', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'completed', '\x01a12678b74145dad2e6856bb23b94ab4747b768f7d5d6a8509c9a48b786bc92cdcdd8c1659a7a409d699e6fd99ef0fe27687eb5c76e95fd39799fc1d899f998bf03b3782ffd933b1d853b0e3204236ff11f22626b0c2c95138a79820525ddc6c79dbbfdb48b54247d37d1caa1e9236463add9ff1b68c9948e867a9d', '2027-01-04 15:58:48.018237+00', '2027-01-04 15:58:48.100586+00', '2027-01-04 15:58:48.581199+00');
INSERT INTO public.work_runs VALUES ('a0f2764a-90ef-496b-b88f-6409161df785', '6b46fa45-757f-46d3-bc49-51f3663fceb6', 0, '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', 'running', NULL, '2027-01-04 15:58:55.873413+00', '2027-01-04 15:58:55.91333+00', NULL);
INSERT INTO public.work_tasks VALUES ('ee903d1c-834a-45b7-9cca-a3024b2da2e0', '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b7182a219d3f322dde30692a4337c5130fe87e3bbea1d0ad733f144e5775b075aed6d4088844ca36895b215f95802967629dc412c499eb', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', '558127ad-7e75-4ac0-8d32-59dee2cc2512', false, false, 4, 670, 8192, '2027-01-04 15:58:48.018237+00', '2027-01-04 15:58:48.581199+00');
INSERT INTO public.work_tasks VALUES ('6b46fa45-757f-46d3-bc49-51f3663fceb6', '80263bf5-6fa5-4547-b07d-65244bed38d0', '\x01a12678b7033501c411889932f8783c0b539676e11ebd209b00ff8048b379751863edbaf27d6287f37a978727b542bbc49b772e8723f72ca7d2df', '{"model": "simulated", "providerId": "default", "providerType": "plugin"}', NULL, false, false, 1, 104, 0, '2027-01-04 15:58:55.873413+00', '2027-01-04 15:58:55.91333+00');
INSERT INTO public.workers VALUES ('292caa05-c0b0-4516-b4c3-71824cbc958d', '2027-01-04 15:59:01.673239+00');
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
CREATE INDEX deliveries_webhook_id_destination_can_wait_due_at_idx ON public.deliveries USING btree (webhook_id, destination, can_wait, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX deliveries_webhook_id_destination_parked_at_idx ON public.deliveries USING btree (webhook_id, destination, parked_at) WHERE (dead_at IS NULL);
CREATE INDEX deliveries_webhook_id_expr_position_idx ON public.deliveries USING btree (webhook_id, ((dead_at IS NULL)), "position");
CREATE INDEX handoffs_ended_at_idx ON public.handoffs USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE UNIQUE INDEX handoffs_partition_webhook_id_user_id_idx ON public.handoffs USING btree (partition, webhook_id, user_id) WHERE (ended_at IS NULL);
CREATE INDEX handoffs_user_id_webhook_id_started_at_idx ON public.handoffs USING btree (user_id, webhook_id, started_at);
CREATE INDEX handoffs_webhook_id_id_idx ON public.handoffs USING btree (webhook_id, id);
CREATE INDEX handoffs_webhook_id_id_idx1 ON public.handoffs USING btree (webhook_id, id) WHERE (ended_at IS NULL);
CREATE INDEX jobs_due ON public.jobs USING btree (lane, due_at) WHERE (finished_at IS NULL);
CREATE INDEX jobs_finished ON public.jobs USING btree (finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX line_accounts_owner_id_idx ON public.line_accounts USING btree (owner_id);
CREATE INDEX line_chats_heard_at_idx ON public.line_chats USING btree (heard_at);
CREATE INDEX line_chats_webhook_id_kind_heard_at_chat_id_idx ON public.line_chats USING btree (webhook_id, kind, heard_at DESC, chat_id);
CREATE INDEX line_event_counts_hour_idx ON public.line_event_counts USING btree (hour);
CREATE INDEX line_turns_webhook_id_said_at_idx ON public.line_turns USING btree (webhook_id, said_at);
CREATE INDEX line_turns_webhook_id_user_id_id_idx ON public.line_turns USING btree (webhook_id, user_id, id);
CREATE INDEX login_tries_reset ON public.login_tries USING btree (resets_at);
CREATE INDEX notifications_user ON public.notifications USING btree (user_id, created_at);
CREATE INDEX personas_user ON public.personas USING btree (user_id);
CREATE INDEX tokens_user ON public.tokens USING btree (user_id, kind, created_at);
CREATE UNIQUE INDEX users_username ON public.users USING btree (lower(username));
CREATE UNIQUE INDEX work_policies_name ON public.work_policies USING btree (lower(name));
CREATE UNIQUE INDEX work_runs_active ON public.work_runs USING btree (task_id) WHERE (finished_at IS NULL);
CREATE INDEX work_tasks_policy ON public.work_tasks USING btree (policy_id) WHERE (policy_id IS NOT NULL);
CREATE INDEX work_tasks_stored ON public.work_tasks USING btree (user_id) WHERE (NOT is_automated);
CREATE INDEX work_tasks_user ON public.work_tasks USING btree (user_id, updated_at, id);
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
