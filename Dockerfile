# The full image has the C compiler; the build fetches its own Node.
FROM python:3.11-bookworm AS build
COPY . /src
RUN python -m venv /opt/counterfire \
    && /opt/counterfire/bin/pip install --no-cache-dir -c /src/constraints.txt /src \
    && /opt/counterfire/bin/counterfire --version | grep "compiled engine"

FROM python:3.11-slim-bookworm
RUN useradd --create-home --uid 10001 counterfire
COPY --from=build /opt/counterfire /opt/counterfire
ENV PATH=/opt/counterfire/bin:$PATH PYTHONUNBUFFERED=1
USER counterfire
WORKDIR /home/counterfire
EXPOSE 8000
ENTRYPOINT ["counterfire"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
