ARG PYTHON=3.13

# The full image has a C compiler, with which the wheel's engine is compiled.
FROM python:${PYTHON} AS build
RUN python -m venv /opt/burncard
COPY requirements/run.txt /source/requirements/
RUN /opt/burncard/bin/pip install --no-cache-dir --require-hashes -r /source/requirements/run.txt
COPY . /source
RUN /opt/burncard/bin/pip install --no-cache-dir --no-deps /source

FROM python:${PYTHON}-slim
RUN useradd --uid 10001 --create-home burncard && install -d -o burncard -m 700 /data
COPY --from=build /opt/burncard /opt/burncard
ENV PATH=/opt/burncard/bin:$PATH BURNCARD_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["burncard"]
CMD ["serve", "--host", "0.0.0.0"]
