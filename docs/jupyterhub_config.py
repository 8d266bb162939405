"""JupyterHub for a class that shares one read-only installation. See class.md."""

c = get_config()  # noqa: F821

c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.ConfigurableHTTPProxy.command = ["/opt/descente/proxy/node_modules/.bin/configurable-http-proxy"]
# The system accounts of the students.
c.Authenticator.allowed_users = set()

c.Spawner.cmd = ["/opt/descente/python/bin/descente", "jupyter", "labhub"]
c.Spawner.notebook_dir = "~/descente"
c.Spawner.default_url = "/lab/tree/index.md"
c.Spawner.environment = {
    "DESCENTE_HOME": "/opt/descente/home",
    "PATH": "/opt/descente/python/bin:/opt/descente/rust/bin:/usr/local/bin:/usr/bin:/bin",
}
